// What a draft has for a house rule or an event to name. It is read from the draft as it stands,
// so a fault elsewhere hides nothing.

import { capital, plain } from "../../js/dom.js";
import { isGroup } from "../draft.js";
import { asList } from "./parts.js";

const groups = (list) => (Array.isArray(list) ? list.filter(isGroup) : []);
const words = (list) => [...new Set(list.filter((each) => each && typeof each !== "object").map(String))];
const nameOf = (value) => (isGroup(value) ? value.name : value);
const unitsOf = (side) => groups(side.armies ?? side.army?.regiments ?? side.units);
const titleOf = (unit) => unit.name ?? (unit.type && capital(unit.type));

export function namesIn({ data }) {
  const sides = groups(data.factions ?? data.sides);
  const isWar = "factions" in data || "campaign" in data;
  const regiments = sides.flatMap(unitsOf).flatMap((each) => (isWar ? groups(each.regiments) : each));

  /** By side. A name that two sides use says whose it is. */
  function bySide(of) {
    const own = sides.map((side) => words(of(side)));
    const shared = (name) => own.filter((names) => names.some((each) => plain(each) === plain(name))).length > 1;
    return Object.fromEntries(sides.map((side, at) => [side.name ?? `Side ${at + 1}`, own[at].map((name) => (shared(name) ? `${name} of ${side.name}` : name))]));
  }

  function leadersOf(side) {
    if (isWar) return unitsOf(side).map((army) => nameOf(army.general));
    const named = [side.general?.name, side.leader?.name, nameOf(side.army?.general), ...unitsOf(side).map((unit) => unit.leader)];
    const pieces = groups(side.characters).filter((each) => each.type);
    return [`${side.name}'s general`, ...named.filter((each) => each !== "none"), ...pieces.map(nameOf)];
  }

  return {
    isWar,
    countsDays: isWar || Boolean(data.siege || data.field?.walls),
    sides: words(sides.map(nameOf)),
    units: bySide((side) => unitsOf(side).map(titleOf)),
    leaders: bySide(leadersOf),
    places: words(asList(data.places ?? data.objectives).map(nameOf)),
    /** Every word by which a house rule can mean a unit here. */
    labels: words([...sides.map(nameOf), ...regiments.flatMap((each) => [each.name, each.type ?? each.kind, ...asList(each.tags)])]),
    terrain: words([...groups(data.table?.terrain).flatMap((each) => [each.kind, each.name]), ...Object.values(isGroup(data.map?.terrain) ? data.map.terrain : {}).map(nameOf)]),
  };
}
