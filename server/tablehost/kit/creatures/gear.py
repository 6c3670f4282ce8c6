"""What inventories share: purses and stacks. How many slots a thing takes is each game's own rule."""

from typing import Annotated, Literal, TypedDict

from msgspec import Meta

from tablehost_protocol import Message, Rejected, msg, plural

MAX_COINS = 1_000_000_000
Coins = dict[Literal["gp", "sp", "cp"], Annotated[int, Meta(ge=0, le=MAX_COINS)]]


class PurseView(TypedDict):
    gp: int
    sp: int
    cp: int


def show_purse(purse: Coins) -> PurseView:
    return {"gp": purse.get("gp", 0), "sp": purse.get("sp", 0), "cp": purse.get("cp", 0)}


def with_coins(purse: Coins, coins: Coins) -> Coins:
    return purse | {coin: min(purse.get(coin, 0) + amount, MAX_COINS) for coin, amount in coins.items()}


def without_coins(purse: Coins, coins: Coins, holder: str) -> Coins:
    """No change is given: each kind of coin must be there."""
    for coin, amount in coins.items():
        if (held := purse.get(coin, 0)) < amount:
            words = msg("{name} has only {held} {coin}.", name=holder, held=held, coin=coin)
            raise Rejected("bad_request", words)
    return purse | {coin: purse.get(coin, 0) - amount for coin, amount in coins.items()}


def stack(name: str, quantity: int) -> Message:
    """Such as `Torch ×3`."""
    return plural("{name}", "{name} ×{count}", quantity, name=name)
