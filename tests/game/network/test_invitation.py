import socket
from types import SimpleNamespace

import pytest

from guesswho.errors import GuessWhoError
from guesswho.game.network import invitation
from guesswho.game.network.invitation import address_and_port, code_key, join_commands, new_code
from guesswho.game.state import Hosting


@pytest.fixture
def adapters(monkeypatch):
    """A machine with these addresses, on which any socket or look-up fails the test."""

    def have(*addresses):
        listed = [SimpleNamespace(ips=[SimpleNamespace(ip=each)]) for each in addresses]
        monkeypatch.setattr("ifaddr.get_adapters", lambda: listed)
        for name in ("socket", "getaddrinfo", "gethostbyname", "gethostbyname_ex", "getfqdn"):
            monkeypatch.setattr(socket, name, lambda *_, **__: pytest.fail("it used the network"))

    return have


def test_the_command_names_the_home_network_first_and_sends_nothing(adapters):
    adapters(
        "127.0.0.1", "172.17.0.1", "169.254.7.7", ("fe80::1", 0, 2), "10.0.0.5", "192.168.1.20"
    )
    assert join_commands(Hosting(invitation.EVERY_ADDRESS, 4000, "abc")) == [
        f"guesswho join {address}:4000 --code abc"
        for address in ("192.168.1.20", "10.0.0.5", "172.17.0.1")
    ]


def test_a_machine_on_no_network_names_loopback(adapters):
    adapters("127.0.0.1")
    assert join_commands(Hosting("0.0.0.0", 1, "c")) == ["guesswho join 127.0.0.1:1 --code c"]


def test_a_chosen_address_is_named_as_it_is_and_the_command_is_quoted(adapters):
    adapters("192.168.1.20")
    command = "guesswho join '[::1]:9' --code 'a b;c'"
    assert join_commands(Hosting("::1", 9, "a b;c")) == [command]


def test_codes_are_fresh_and_forgive_case_and_hyphens():
    codes = {new_code() for _ in range(500)}
    assert len(codes) == 500
    assert len(set("".join(codes)) - {"-"}) ** invitation.CODE_LENGTH > 2**59
    assert code_key("AB12 cd34") == code_key("ab12-cd34") != code_key("ab12-cd35")


@pytest.mark.parametrize(
    ("text", "place"),
    [
        (" 10.0.0.5:80", ("10.0.0.5", 80)),
        ("LocalHost:9", ("127.0.0.1", 9)),
        ("[::1]:9", ("::1", 9)),
    ],
)
def test_addresses_as_people_type_them(text, place):
    assert address_and_port(text) == place


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("10.0.0.5", "no port"),
        ("10.0.0.5:70000", "no port"),
        ("10.0.0.5:", "no port"),
        ("desktop.invalid:80", "not looked up"),
    ],
)
def test_a_bad_address_names_its_cause(adapters, text, cause):
    adapters()
    with pytest.raises(GuessWhoError, match=cause):
        address_and_port(text)


def test_a_port_in_use_names_the_cure():
    with invitation.listen("127.0.0.1", 0) as taken, pytest.raises(GuessWhoError, match="--port"):
        invitation.listen("127.0.0.1", taken.getsockname()[1])


def test_a_link_names_each_address_and_escapes_the_code(adapters):
    adapters("127.0.0.1", "10.0.0.5", "192.168.1.20")
    assert invitation.browser_links(Hosting(invitation.EVERY_ADDRESS, 4000, "a b/c?")) == [
        f"http://{address}:4000/a%20b%2Fc%3F/" for address in ("192.168.1.20", "10.0.0.5")
    ]


def test_a_browser_link_given_to_join_is_explained():
    with pytest.raises(GuessWhoError, match="link for a browser"):
        address_and_port("http://127.0.0.1:4000/abcd/")
