from tests.scripted import battle_of
from warroom.engine.ladder import level_name
from warroom.play.registry import read_scenario


def data(red, blue, siege=None, **options):
    sides = [{"name": "Red", **red}, {"name": "Blue", **blue}]
    return {"rules": "fudge", "options": options, "sides": sides, "siege": siege}


def scenario(red, blue, **options):
    return read_scenario(data(red, blue, **options))


def fight(red, blue, **options):
    return battle_of(data(red, blue, **options))


def army(ability="Fair", morale="Fair", troops=None, **more):
    return {"ability": ability, "morale": morale, "troops": troops, **more}


def morale(battle):
    return tuple(level_name(side.stats["morale"]) for side in battle.muster())


def ability(battle):
    return tuple(level_name(side.stats["ability"]) for side in battle.muster())


def troops(battle):
    return tuple(side.stats["troops"] for side in battle.muster())


def ending(battle):
    return battle.outcome and (battle.outcome.winner, battle.outcome.reason)
