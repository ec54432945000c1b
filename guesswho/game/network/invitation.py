"""The addresses and join codes with which a host invites a guest.

An address is always a numeric IP address, so no name is ever looked up in the DNS.
"""

import os
import secrets
import shlex
import socket
from ipaddress import ip_address, ip_network
from urllib.parse import quote

from guesswho.errors import GuessWhoError
from guesswho.game.state import Hosting
from guesswho.text import CONTROL_CHARACTER, fold

EVERY_ADDRESS = "0.0.0.0"
_LOOPBACK = "127.0.0.1"
_HOME_NETWORKS = (ip_network("192.168.0.0/16"), ip_network("10.0.0.0/8"))
_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"  # Look-alikes, such as 1 and l, are left out.
CODE_LENGTH = 12  # This gives 59 bits of entropy.
_MAX_CODE_LENGTH = 100


def new_code() -> str:
    """Return a random join code, in groups of four characters with hyphens between them."""
    groups = ("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(CODE_LENGTH // 4))
    return "-".join(groups)


def code_key(code: str) -> bytes:
    """Return the form in which join codes are compared, which ignores case, spaces and hyphens."""
    return fold(code).replace(" ", "").encode(errors="replace")


def checked_code(code: str) -> str:
    """Return the join code unchanged. Raise if it is blank, too long or has control characters."""
    if not code_key(code) or len(code) > _MAX_CODE_LENGTH or CONTROL_CHARACTER.search(code):
        raise GuessWhoError(
            f"A code has to be 1 to {_MAX_CODE_LENGTH} letters long, with no control characters."
        )
    return code


def checked_address(text: str) -> str:
    """Return an IP address in its standard form. Any host name but "localhost" raises an error."""
    try:
        return _LOOPBACK if fold(text) == "localhost" else str(ip_address(text.strip().strip("[]")))
    except ValueError:
        problem = f"{text!r} is not an IP address. Give it in numbers, such as 192.168.1.20"
        raise GuessWhoError(f"{problem}. Computers' names are not looked up.") from None


def address_and_port(text: str) -> tuple[str, int]:
    """Parse text such as "192.168.1.20:4242" into an IP address and a port."""
    if "://" in text:
        raise GuessWhoError("That is a link for a browser. Open it in one to join the game.")
    address, colon, port = text.strip().rpartition(":")
    if not (colon and port.isdecimal() and len(port) <= 5 and 0 < int(port) < 2**16):
        problem = f"{text!r} has no port from 1 to 65535"
        raise GuessWhoError(f"{problem}. Give ADDRESS:PORT, as the host's screen shows it.")
    return checked_address(address), int(port)


def format_address(address: str, port: int) -> str:
    """Format an address and a port as ADDRESS:PORT, with brackets around an IPv6 address."""
    return f"[{address}]:{port}" if ":" in address else f"{address}:{port}"


def listen(address: str, port: int) -> socket.socket:
    """Return a TCP socket that listens on this address and port. Port 0 means any free port."""
    address = checked_address(address)
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    if not 0 <= port < 2**16:  # The port may come from a saved game that has been edited.
        raise GuessWhoError(f"{port} is not a port number. Choose one with --port.")
    try:
        dual_stack = address == "::" and socket.has_dualstack_ipv6()
        return socket.create_server((address, port), family=family, dualstack_ipv6=dual_stack)
    except OSError as error:
        problem = f"Cannot listen on {format_address(address, port)}: {cause_of(error)}"
        raise GuessWhoError(f"{problem}. Choose another --port or --listen.") from None


def cause_of(error: OSError) -> str:
    """Return the system's description of an error, without the address that Python adds to it."""
    return os.strerror(error.errno).lower() if error.errno else str(error) or "no answer"


def join_commands(hosting: Hosting) -> list[str]:
    """Return a `guesswho join` command for each of the host's addresses, the likeliest first."""
    return [
        shlex.join(["guesswho", "join", place, "--code", hosting.code])
        for place in _places(hosting)
    ]


def browser_links(hosting: Hosting) -> list[str]:
    """Return a link to the game's page for each of the host's addresses, the likeliest first."""
    return [f"http://{place}/{quote(hosting.code, safe='')}/" for place in _places(hosting)]


def _places(hosting: Hosting) -> list[str]:
    """Return each ADDRESS:PORT at which a guest may be able to reach the host."""
    is_everywhere = ip_address(hosting.address).is_unspecified
    addresses = _own_addresses() if is_everywhere else [hosting.address]
    return [format_address(address, hosting.port) for address in addresses]


def _own_addresses() -> list[str]:
    """Return this machine's IPv4 addresses, with those typical of a home network first.

    They come from the system's list of adapters, so nothing is sent over the network.
    """
    import ifaddr

    found = [
        ip_address(each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)  # ifaddr gives IPv4 addresses as strings.
    ]
    usable = [each for each in found if not (each.is_loopback or each.is_link_local)]
    # Containers and virtual machines mostly take 172.16.0.0/12, which a friend cannot reach.
    usable.sort(key=lambda each: [each not in network for network in _HOME_NETWORKS])
    return list(map(str, usable)) or [_LOOPBACK]
