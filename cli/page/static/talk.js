// Push to talk: hold the button while speaking, or click it to start and again to end. Sayso's own server transcribes.

const RATE = 16000;
const MAX_SECONDS = 30;
const HOLD_MS = 500;
// The filters that browsers apply for calls blunt the first sound of a word.
const UNFILTERED = { noiseSuppression: false, echoCancellation: false };
const PROBLEMS = {
  NotAllowedError: "The microphone was refused. Allow it for this page in the browser's site settings, or type instead.",
  NotFoundError: "No microphone was found. Connect one, or type instead.",
  NotReadableError: "The microphone cannot be opened. Another program may be using it.",
};

export function pushToTalk(button, notify, heard) {
  let phase = "idle", recorder, began, cancelled;

  async function listen() {
    [phase, cancelled] = ["opening", false];
    try {
      const recording = await record();
      if (cancelled) return notify("");
      phase = "transcribing";
      notify("Transcribing on this machine. The first time, the speech model has to load.");
      const { words, stopped, refusal } = await transcribe(recording);
      if (words && !stopped) heard(words);
      notify(refusal ?? (stopped ? `Heard “${words}”, and stopped.` : words ? "Check the words, then send them." : "No words were heard."));
    } catch (error) {
      notify(PROBLEMS[error.name] ?? `Speech did not work: ${error.message}`);
    } finally {
      phase = "idle";
    }
  }

  async function record() {
    const stream = await navigator.mediaDevices.getUserMedia({ audio: UNFILTERED });
    const limit = setTimeout(end, MAX_SECONDS * 1000);
    try {
      if (cancelled) return;
      recorder = new MediaRecorder(stream);
      const recording = new Promise((resolve) => (recorder.ondataavailable = ({ data }) => resolve(data)));
      recorder.start();
      [phase, began, button.ariaPressed] = ["recording", performance.now(), true];
      notify("Listening. Let go, or click again, when you have finished.");
      return await recording;
    } finally {
      clearTimeout(limit);
      button.ariaPressed = false;
      for (const track of stream.getTracks()) track.stop();
    }
  }

  function end() {
    if (phase === "recording") recorder.stop();
  }

  const toggle = () => (phase === "idle" ? listen() : end());
  button.onpointerdown = (event) => {
    button.setPointerCapture(event.pointerId);
    if (event.button === 0) toggle();
  };
  button.onpointerup = (event) => event.timeStamp - began > HOLD_MS && end();
  button.onclick = (event) => event.detail === 0 && toggle();
  button.oncontextmenu = (event) => event.preventDefault();

  return {
    // Returns whether there was a recording to throw away.
    cancel() {
      if (phase !== "opening" && phase !== "recording") return false;
      cancelled = true;
      end();
      return true;
    },
  };
}

async function transcribe(recording) {
  const file = await recording.arrayBuffer();
  const audio = await new OfflineAudioContext(1, 1, RATE).decodeAudioData(file).catch(() => null);
  if (!audio) return { words: "" }; // too short to hold any sound
  const body = audio.getChannelData(0).slice(0, MAX_SECONDS * RATE);
  return (await fetch("/speech", { method: "POST", body })).json();
}
