import json
import random

import pytest
import torch
from safetensors.torch import load_file
from transformers import AutoModelForCausalLM, LlamaConfig

from sayso.errors import BadInput, Unreachable
from sayso.models import hardware, hub
from sayso.models.embedded.adapter import ADAPTER, CARD, WEIGHTS
from sayso.models.embedded.drafts import Drafter
from sayso.models.embedded.grammar import Grammar
from sayso.models.embedded.kv_cache import CachedLlama
from sayso.models.embedded.language import EmbeddedModel
from sayso.models.embedded.llama import END, REPO, REVISION, Llama, load_tokenizer
from sayso.models.embedded.search import Search
from sayso.models.protocol import Prompt, Vocabulary
from sayso.models.trie import Trie
from sayso.planning.vocabulary import COLORS
from sayso.prompts.templates import render
from sayso.sim.catalogue import KINDS

VOCABULARY = Vocabulary(
    calls=(
        *(("put", ()), ("pick", ()), ("inside", ()), ("on", ()), ("the", ()), ("say", ()), ("decline", ())),
        *(("every", ("but",)), ("a", ("n", "but")), ("ask", ())),
    ),
    words=(*COLORS, *KINDS),
)


@pytest.fixture(scope="module")
def base():
    return Llama.load(torch.device("cpu"), torch.float32)


@pytest.fixture(scope="module")
def model():
    return EmbeddedModel()


@pytest.fixture(scope="module")
def reader(base):
    """In float32 on any hardware, since bfloat16 rounds differently in passes of different sizes."""
    return CachedLlama(base.adapted(load_file(WEIGHTS / ADAPTER)))


def command(text):
    return render("tuned/interpret", instruction=text)


def test_a_fetched_model_needs_no_network(monkeypatch, tmp_path):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    with pytest.raises(Unreachable, match="Connect to the internet"):
        hub.fetch("some/model", "a" * 40, ["config.json"])
    folder = tmp_path / "models--some--model" / "snapshots" / ("a" * 40)
    folder.mkdir(parents=True)
    (folder / "config.json").write_text("{}")
    assert hub.fetch("some/model", "a" * 40, ["config.json"]) == folder


def test_each_trie_node_sees_exactly_its_own_path():
    rng = random.Random(0)
    for _ in range(30):
        options = [[rng.randrange(3) for _ in range(rng.randint(1, 5))] for _ in range(12)]
        trie = Trie(9, options)
        paths = [tuple(trie.tokens[row].tolist()) for row in trie.mask()]
        assert sorted(paths) == sorted({(9, *option[:n]) for option in options for n in range(len(option))})
        assert [len(path) - 1 for path in paths] == trie.depths.tolist()


def test_trie_likelihoods_equal_those_of_transformers(base):
    folder = hub.fetch(REPO, REVISION, ["config.json", "model.safetensors"])
    reference = AutoModelForCausalLM.from_pretrained(folder, config=LlamaConfig.from_pretrained(folder)).float()
    tokenizer, reader = load_tokenizer(), CachedLlama(base)
    options = [tokenizer.encode(text).ids for text in (" the red block", " the red bowl now", " the", " a cup")]
    for text in ("The robot picks up", "The robot puts down"):  # The second reuses what the first cached.
        prompt = tokenizer.encode(text).ids
        expected = []
        for option in options:
            with torch.no_grad():
                logits = reference(torch.tensor([prompt + option])).logits[0, len(prompt) - 1 : -1]
            expected.append(logits.log_softmax(-1)[range(len(option)), option].sum())
        torch.testing.assert_close(reader.log_likelihoods(prompt, options), torch.stack(expected), atol=2e-3, rtol=0)


@pytest.mark.parametrize(
    "program",
    [
        'put(every("block", but="red block"), inside("blue bowl"))',
        'pick("knife")\nsay("Anything at all!")',
        'for block in every("block"):\n    put(block, on(a(f"{block.color} plate", n=1)))',
        'first = the("ball")\nif first.position.x >= -0.1:\n    put([b for b in every("cup")], on(first))',
    ],
)
def test_grammar_allows_every_beginning_of_a_program(program):
    grammar = Grammar(VOCABULARY, "fetch the Knives")
    assert [program[:n] for n in range(len(program)) if not grammar.allows(program[:n])] == []
    assert grammar.allows(program, finished=True)


@pytest.mark.parametrize("text", ["fly(", 'pick("spoon', 'pick("re ', 'pick(every("cup", n=', "pick(]", "pick(zzz"])
def test_grammar_stops_what_cannot_become_a_program(text):
    assert not Grammar(VOCABULARY, "fetch the knives").allows(text)


@pytest.mark.parametrize("text", ["", 'pick("cup"', 'pick("cup") pick("cup")'])
def test_grammar_ends_only_on_a_whole_program(text):
    assert not Grammar(VOCABULARY, "").allows(text, finished=True)


def test_it_writes_a_program_and_can_name_an_unknown_thing(model):
    reply = model.write(command("put the red block in the blue bowl"), VOCABULARY)
    assert [text for text, _ in reply.readings] == [reply.text] == ['put("red block", inside("blue bowl"))']
    assert model.write(command("pick up the stapler"), VOCABULARY).text == 'pick("stapler")'


@pytest.mark.parametrize(
    ("text", "program"),
    [
        ("put the box of tacks in the bin", 'put("box of tacks", inside("bin"))'),
        ("throw away all the sardine cans", 'put(every("sardine can"), inside("bin"))'),
        ("pick up the mug with the blue spout", 'pick("mug with blue spout")'),
        ("put the barbecue sauce on the tray", 'put("barbecue sauce", on("tray"))'),
        ("put the quacker in the bowl", 'put("quacker", inside("bowl"))'),
        ("put the harmonica and the kazoo in the basket", 'put(["harmonica", "kazoo"], inside("basket"))'),
    ],
)
def test_nouns_that_it_was_never_trained_on_are_copied(model, text, program):
    assert [reading for reading, _ in model.write(command(text), VOCABULARY).readings] == [program]


@pytest.mark.parametrize(
    ("text", "program"),
    [
        ("pick up the can without going near the mug", 'pick("can")\ndo("keep away", "mug")'),
        ("put the can in the bin, don't go near the plate", 'put("can", inside("bin"))\ndo("keep away", "plate")'),
        ("put the can in the bin without touching the plate", 'leave("plate")\nput("can", inside("bin"))'),
        ("put the blue and purple cups on the tray", 'put(["blue cup", "purple cup"], on("tray"))'),
    ],
)
def test_wordings_that_look_alike_are_told_apart(model, text, program):
    assert [reading for reading, _ in model.write(command(text)).readings] == [program]


def test_a_reading_forced_by_the_grammar_is_not_plausible(model):
    reply = model.write(command("pick up the red block"), Vocabulary((("put", ()), ("on", ())), ("red", "block")))
    assert not reply.text.startswith("pick(")
    assert reply.readings == ()


def test_search_finds_replies_with_their_exact_probabilities(reader):
    tokenizer, prompt = load_tokenizer(), command("blue red other there")
    tokens = tokenizer.encode(prompt.text).ids
    replies = Search(reader, tokenizer, tokens, None).replies(0.02)
    assert len(replies) > 1
    exact = reader.log_likelihoods(tokens, [[*tokenizer.encode(text).ids, END] for text, _ in replies]).exp()
    assert [chance for _, chance in replies] == pytest.approx(exact.tolist(), abs=1e-3)


@pytest.mark.parametrize("text", ["put the red block in the blue bowl", "cups left, then a plate on the gray tray"])
def test_drafts_save_passes_and_change_no_reply(reader, text, monkeypatch):
    tokenizer, prompt, passes = load_tokenizer(), command(text).text, []
    after = reader.after
    monkeypatch.setattr(reader, "after", lambda *given: passes.append(given) or after(*given))
    plain = dict(Search(reader, tokenizer, tokenizer.encode(prompt).ids, None).replies(0.2))
    unaided, drafter = len(passes), Drafter(tokenizer, prompt, VOCABULARY.words)
    drafted = dict(Search(reader, tokenizer, tokenizer.encode(prompt).ids, None, drafter).replies(0.2))
    assert drafted == pytest.approx(plain, abs=1e-4)
    assert len(passes) - unaided < unaided


def test_a_prompt_of_hundreds_of_phrases_gets_no_drafts():
    assert Drafter(load_tokenizer(), "red," * 480, VOCABULARY.words).after(()) == []


def test_the_model_that_answers_agrees_with_float32(reader, model):
    prompt = load_tokenizer().encode(command("put a cup by the red block").text).ids
    exact = reader.after(prompt).softmax(-1)
    slack = 0.05 if hardware.dtype() == torch.bfloat16 else 1e-3
    torch.testing.assert_close(model._llama.after(prompt).float().softmax(-1), exact, atol=slack, rtol=0)


@pytest.mark.parametrize("engine", ["x86", "qnnpack"])
def test_a_cpu_without_bfloat16_multiplies_in_float32(monkeypatch, engine):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    monkeypatch.setattr(torch.cpu, "_is_avx512_bf16_supported", lambda: False)
    monkeypatch.setattr(hardware, "packs_halves", lambda: engine == torch.backends.quantized.engine == "x86")
    weight, x = torch.arange(12.0).reshape(3, 4), torch.tensor([[1 + 2**-14, 0, 0, 1]])
    assert torch.equal(hardware.linear(weight.bfloat16() + 1)(x), x @ (weight + 1).T)


@pytest.mark.parametrize("bfloat16", [True, False, None], ids=["oneDNN", "FBGEMM", "no way to tell"])
def test_a_torch_without_its_private_operators_still_multiplies(monkeypatch, bfloat16):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    monkeypatch.setattr(torch.cpu, "_is_avx512_bf16_supported", lambda: bfloat16)
    if bfloat16 is None:
        monkeypatch.delattr(torch.cpu, "_is_avx512_bf16_supported")
    for namespace in ("mkldnn", "quantized"):
        monkeypatch.setattr(torch.ops, namespace, object())
    assert hardware.dtype() == (torch.bfloat16 if bfloat16 else torch.float32)
    weight, x = torch.arange(12.0).reshape(3, 4), torch.tensor([[1.0, 0, 0, 1]])
    assert torch.equal(hardware.linear(weight)(x.to(hardware.dtype())).float(), x @ weight.T)


def test_scores_sum_to_one_and_a_mere_beginning_does_not_win(model):
    options = ['pick("blue bowl")', "pick", 'pick("red block")']
    scores = model.score(command("pick up the red block"), options)
    assert sum(scores.probabilities) == pytest.approx(1)
    assert scores.probabilities[2] > 0.9


@pytest.mark.parametrize("prompt", [Prompt("p", ""), Prompt("p", "word " * 3000), Prompt("p", "hi", images=(b"",))])
def test_unusable_prompts_are_refused(model, prompt):
    with pytest.raises(BadInput):
        model.write(prompt)


def test_the_card_names_the_base_in_use():
    card = json.loads((WEIGHTS / CARD).read_text())
    assert (card["base"], card["revision"]) == (REPO, REVISION)


@pytest.mark.parametrize(
    ("text", "program"),
    [
        ("press the red button twice", 'for _ in range(2):\n    do("press", "red button")'),
        ("put two balls in each cup", 'put(a("ball", n=2), inside(every("cup")))'),
        ("put the can, mug, hook and ball in the bin", 'put(["can", "mug", "hook", "ball"], inside("bin"))'),
        ("close the drawer halfway", 'do("close", "drawer")\ndo("stop partway")'),
        ("close the drawer all the way", 'do("close", "drawer")'),
    ],
)
def test_no_count_or_qualifier_is_dropped(model, text, program):
    assert [reading for reading, _ in model.write(command(text)).readings] == [program]
