import pytest
from standin import Http, StandIn

from sayso.cli.commands.doctor import doctor


@pytest.fixture
def server():
    with StandIn() as server:
        yield server


def test_a_sound_model_passes_every_check(server, capsys):
    server.write = lambda request: "[/bold] Green."
    assert doctor("openai:m", "openai:m", server.url) == 0
    lines = capsys.readouterr().out.splitlines()
    assert [line.split()[0] for line in lines] == ["ok"] * 6 + ["?"]  # the stand-in counts no tokens
    assert "[/bold]" in lines[3] and "letter logprobs" in lines[4]


def test_only_the_vlm_must_see(server, capsys):
    server.write = lambda request: "Green." if request.body["model"] == "sighted" else "I see no picture."
    assert doctor("openai:blind", "anthropic:sighted", server.url) == 0
    assert doctor("anthropic:sighted", "openai:blind", server.url) == 3
    assert "FAIL openai:blind takes images" in capsys.readouterr().out


def test_an_outage_and_a_bad_name_have_their_own_statuses(server, capsys):
    server.intercept = lambda request: Http(404, "no such model")
    assert doctor("openai:m", "openai:m", server.url) == 3
    assert doctor("gpt", "gpt") == 2
    printed = capsys.readouterr().out
    assert "no such model" in printed and "openai:NAME" in printed


@pytest.mark.parametrize(("context", "status"), [(2048, 3), (4096, 3), (16384, 0)])
def test_a_context_that_silently_cuts_the_prompt_is_found(server, capsys, context, status):
    def reply(request):
        read = min(sum(len(str(message["content"]).split()) for message in request.body["messages"]), context)
        choice = {"message": {"content": "Green."}, "finish_reason": "stop"}
        return Http(200, {"choices": [choice], "usage": {"prompt_tokens": read, "completion_tokens": 1}})

    server.intercept = lambda request: None if request.options else reply(request)
    assert doctor("openai:m", "openai:m", server.url) == status
    assert (f"too small: it read {context:,}" in capsys.readouterr().out) == bool(status)
