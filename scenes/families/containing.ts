// Families with a drawer or a hinged lid.
import { list, rows, type Sketch } from "./shorthand.ts";

/** The same demands are made of a drawer and of a box with a lid. */
function family(kind: string, small: string, several: string): Sketch[] {
  const into = (things: string): string =>
    list(things)
      .map((thing) => `${thing} > ${kind}`)
      .join(", ");
  const stow = (things: string): string => `open ${kind}, ${into(things)}, close ${kind}`;
  return rows(`
    close       | any        | open ${kind}, ball, can            | close ${kind}                                  | Shut what has been left open.
    stow-one    | milestones | apple                              | ${stow(small)}                                 |
    stow-three  | milestones |                                    | ${stow(several)}                               | Put everything away in the ${kind}, and shut it.
    stow-five   | milestones | 3 cube, 2 battery                  | ${stow("cube, battery")}                       | Tidy the table into the ${kind}, and shut it.
    shut-at-end | sequence   | can                                | ${into("block")}, close ${kind}                |
    fetch       | milestones | cube in ${kind}                    | open ${kind}, cube > plate, close ${kind}      | Serve what is in the ${kind} on the plate, and shut it again.
    exchange    | sequence   | open ${kind}, red cube in ${kind}  | red cube > bowl, ${into("blue cube")}, close ${kind} |
    sort        | any        | open ${kind}, 2 battery, 2 lemon   | ${into("battery")}, lemon > bowl, close ${kind} | Fruit goes in the bowl and the rest in the ${kind}. Leave it shut.
  `).map(([id, order, objects, goals, implicit]) => ({
    id: `${kind}-${id}`,
    order: order as Sketch["order"],
    objects,
    goals,
    implicit,
  }));
}

export const CONTAINING = {
  drawer: [
    ...family("drawer", "marker", "cube, egg, battery"),
    { id: "on-the-cabinet", goals: "can on drawer, open drawer", objects: "ball" },
  ],
  lid: [
    ...family("box", "donut", "ball, cube, lemon"),
    { id: "open-box", goals: "open box", objects: "cube, pear", implicit: "Look inside the box." },
  ],
};
