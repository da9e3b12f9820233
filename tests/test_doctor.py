import pytest
from standin import Http, StandIn

from sayso.cli.doctor import doctor


@pytest.fixture
def server():
    with StandIn() as server:
        yield server


def test_a_sound_model_passes_every_check(server, capsys):
    server.write = lambda request: "[/bold] Green."
    assert doctor("openai:m", "openai:m", server.url) == 0
    lines = capsys.readouterr().out.splitlines()
    assert [line.split()[0] for line in lines] == ["ok"] * 5
    assert "[/bold]" in lines[2] and "letter logprobs" in lines[3]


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
