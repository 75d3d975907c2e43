"""Turns a task's goal predicates into data."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

# The method by which an object judges one of its joints, for each predicate.
JOINT_TESTS = {"open": "is_open", "close": "is_close", "turnon": "turn_on", "turnoff": "turn_off"}
# Beyond any joint's range, in metres or radians.
FAR = 10.0
BISECTIONS = 80


def threshold_of(test: Callable[[float], bool]) -> dict[str, Any]:
    """Where a test of a joint's position changes its answer. Asking the test works for any kind of object."""
    low, high = -FAR, FAR
    above = bool(test(high))
    if bool(test(low)) == above:
        raise ValueError("a goal's joint has no threshold")
    for _ in range(BISECTIONS):
        middle = (low + high) / 2
        low, high = (low, middle) if bool(test(middle)) == above else (middle, high)
    return {"threshold": round(high, 12) + 0.0, "above": above}


def place_of(world: Any, name: str) -> dict[str, Any]:
    """An object, a region of an object, or a region of the table, which has no object."""
    if name not in world.object_sites_dict:
        return {"object": name}
    owner = world.object_states_dict[name].parent_name
    region = {"site": name, "size": [float(half) for half in world.object_sites_dict[name].size]}
    return {"object": owner if world.get_object(owner) is not None else None, "region": region}


def export_goal(world: Any, predicate: str, names: list[str]) -> dict[str, Any]:
    place = place_of(world, names[-1])
    if predicate in JOINT_TESTS:
        test = getattr(world.get_object(place["object"]), JOINT_TESTS[predicate])
        joints = list(world.get_object(names[0]).joints)
        return {"predicate": predicate, "object": place["object"], "joints": joints, **threshold_of(test)}
    if predicate == "on" or (predicate == "in" and "region" in place):
        return {"predicate": predicate, "object": names[0], "destination": place}
    raise ValueError(f"its goal ({' '.join([predicate, *names])}) is of a kind that tableloop cannot check")


def export_goals(world: Any) -> list[dict[str, Any]]:
    goals = world.parsed_problem["goal_state"]
    return [export_goal(world, predicate.lower(), names) for predicate, *names in goals]
