import { at, ORIGIN, type Vec3 } from "../pose.ts";
import { type Shape, sizeOf } from "../shapes.ts";
import { type BodySpec, FLOOR_Z, type JointSpec, type TableSpec } from "../spec.ts";
import { bodyGroups, FLOOR_GROUPS, layerCount, layerOf, tableGroups } from "./layers.ts";
import { addFreeJoint, colliderFor, placed, Rapier, vector } from "./rapier.ts";
import { GRAVITY, ROLLING_RESISTANCE } from "./settings.ts";
import { studsFor } from "./studs.ts";

/** Thicker than the drawn top, so that nothing is pressed through it. */
const SLAB_DEPTH = 0.2;
const FLOOR_SIDE = 20;
const JOINT_DAMPING = 200;

/** Fixtures are kinematic, not fixed: Rapier lets the hand press an object deep into a fixed body. */
const fixture = (): Rapier.RigidBodyDesc => Rapier.RigidBodyDesc.kinematicPositionBased();

function addSlab(
  world: Rapier.World,
  [x, y, z]: Vec3,
  [depth, width]: [number, number],
  friction: number,
  groups: number,
): Rapier.RigidBody {
  const body = world.createRigidBody(placed(fixture(), at([x, y, z - SLAB_DEPTH / 2])));
  const slab = colliderFor({ shape: { type: "box", size: [depth, width, SLAB_DEPTH] }, pose: at(ORIGIN) });
  world.createCollider(slab.setFriction(friction).setCollisionGroups(groups), body);
  return body;
}

/** Adds the table's copies, one for each layer in use, and a floor for what falls off. Returns the copies' handles. */
export function addTables(world: Rapier.World, { x, y, friction }: TableSpec, bodies: number): number[] {
  addSlab(world, [0, 0, FLOOR_Z], [FLOOR_SIDE, FLOOR_SIDE], friction, FLOOR_GROUPS);
  const centre: Vec3 = [(x[0] + x[1]) / 2, (y[0] + y[1]) / 2, 0];
  return Array.from(
    { length: layerCount(bodies) },
    (_, layer) => addSlab(world, centre, [x[1] - x[0], y[1] - y[0]], friction, tableGroups(layer)).handle,
  );
}

function addBody(world: Rapier.World, spec: BodySpec, layer: number): Rapier.RigidBody {
  const kind = spec.mass === null ? fixture() : Rapier.RigidBodyDesc.dynamic();
  const body = world.createRigidBody(placed(kind, spec.pose).setAngularDamping(spec.angularDamping));
  const colliders = [...spec.solids, ...studsFor(spec.solids)].map((solid) => {
    const collider = colliderFor(solid).setFriction(solid.friction ?? spec.friction);
    if (solid.friction !== undefined) collider.setFrictionCombineRule(Rapier.CoefficientCombineRule.Min);
    return world.createCollider(collider.setCollisionGroups(bodyGroups(layer)), body);
  });
  if (spec.mass !== null) {
    const density = spec.mass / colliders.reduce((volume, collider) => volume + collider.volume(), 0);
    for (const collider of colliders) collider.setDensity(density);
    body.recomputeMassPropertiesFromColliders();
  }
  return body;
}

function addJoint(
  world: Rapier.World,
  spec: JointSpec,
  parent: Rapier.RigidBody,
  child: Rapier.RigidBody,
): void {
  const create = spec.type === "slide" ? Rapier.JointData.prismatic : Rapier.JointData.revolute;
  const rail = create(vector(spec.anchor), vector(spec.anchor), vector(spec.axis));
  const joint = world.createImpulseJoint(rail, parent, child, true) as Rapier.UnitImpulseJoint;
  joint.setContactsEnabled(false);
  joint.setLimits(0, spec.travel);
  // A motor that holds still with a limited force acts as dry friction.
  joint.configureMotorModel(Rapier.MotorModel.ForceBased);
  joint.configureMotorVelocity(0, JOINT_DAMPING);
  joint.setMotorMaxForce(spec.resistance);
  // Below that force the motor is only a damper, so an upright slide such as a button's would sink under its own weight.
  if (spec.type === "slide" && spec.axis[2] !== 0) child.setGravityScale(0, true);
}

/** The radius that a shape rolls on. For a hull, such as a scanned can's, it is half of the least side. */
function rollingRadius(shape: Shape): number {
  if ("radius" in shape) return shape.radius;
  if (shape.type === "box") return 0;
  return Math.min(...sizeOf(shape)) / 2;
}

/** Dry friction against turning, for a damped body that can roll. */
function addRollingResistance(
  world: Rapier.World,
  { mass, angularDamping, solids, rollingResistance = ROLLING_RESISTANCE }: BodySpec,
  table: Rapier.RigidBody,
  body: Rapier.RigidBody,
): void {
  const radius = Math.max(0, ...solids.map(({ shape }) => rollingRadius(shape)));
  if (!mass || !angularDamping || !radius) return;
  const motors = addFreeJoint(world, table, body);
  for (let axis = Rapier.JointAxis.AngX; axis <= Rapier.JointAxis.AngZ; axis++) {
    motors.configureMotorModel(axis, Rapier.MotorModel.ForceBased);
    motors.configureMotorVelocity(axis, 0, JOINT_DAMPING);
    motors.setMotorMaxForce(axis, rollingResistance * radius * mass * GRAVITY);
  }
}

/** Adds bodies and their joints. Returns their handles. */
export function addBodies(
  world: Rapier.World,
  specs: readonly BodySpec[],
  tables: readonly number[],
): number[] {
  const bodies = specs.map((spec, i) => addBody(world, spec, layerOf(i)));
  specs.forEach((spec, i) => {
    if (spec.joint) addJoint(world, spec.joint, bodies[spec.joint.parent], bodies[i]);
    addRollingResistance(world, spec, world.getRigidBody(tables[layerOf(i)]), bodies[i]);
  });
  return bodies.map((body) => body.handle);
}
