"""What inventories share: purses and stacks. How many slots a thing takes is each game's own rule."""

from typing import Annotated, Literal, TypedDict

from msgspec import Meta

from tablehost_protocol import Message, Rejected, joined, msg, plural

MAX_COINS = 1_000_000_000
Coin = Literal["gp", "sp", "cp"]
Coins = dict[Coin, Annotated[int, Meta(ge=0, le=MAX_COINS)]]
WORTH: dict[Coin, int] = {"gp": 100, "sp": 10, "cp": 1}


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


def coins_text(coins: Coins) -> Message:
    """Such as `4 gp, 5 sp`."""
    return joined([msg("{amount} {coin}", amount=coins[c], coin=c) for c in WORTH if coins.get(c)], ", ")


def worth(coins: Coins) -> int:
    """In copper."""
    return sum(WORTH[coin] * amount for coin, amount in coins.items())


def fewest_coins(copper: int) -> Coins:
    return {"gp": copper // 100, "sp": copper // 10 % 10, "cp": copper % 10}


def after_paying(purse: Coins, copper: int) -> Coins:
    """For a purse that is worth enough. A coin is broken only if the smaller ones fall short."""
    left = dict(purse)
    for coin, value in WORTH.items():
        spent = min(left.get(coin, 0), copper // value)
        left[coin], copper = left.get(coin, 0) - spent, copper - spent * value
    if not copper:
        return left
    broken = next(coin for coin in reversed(WORTH) if left[coin])
    return with_coins(left | {broken: left[broken] - 1}, fewest_coins(WORTH[broken] - copper))
