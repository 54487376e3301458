import { fail, found, HostError } from "./checks";

/*
 * Carries out the requests that Office.js sends at each context.sync(). The object model is plain classes: what a
 * class declares as a getter, setter or method is the API, and anything else is refused.
 */

interface ArgumentInfo {
  Arguments?: unknown[];
  ReferencedObjectPathIds?: number[];
}

interface ObjectPath {
  ObjectPathType: number;
  Name: string;
  ParentObjectPathId: number;
  ArgumentInfo?: ArgumentInfo;
}

interface Action {
  Id: number;
  ActionType: number;
  Name: string;
  ObjectPathId: number;
  ArgumentInfo?: ArgumentInfo;
  QueryInfo?: { Select?: string[]; Expand?: string[] };
}

export interface Request {
  ObjectPaths: Record<number, ObjectPath>;
  Actions: Action[];
}

const PATH = { root: 1, newObject: 2, method: 3, property: 4, indexer: 5, reference: 6 };
const ACTION = { instantiate: 1, load: 2, call: 3, set: 4, trace: 5 };

/** Null is Office.js's "null object". */
type HostObject = object | null;

export interface Session {
  root: object;
  /** Answers for the objects that Office.js constructs for itself. */
  runtime: object;
  /** Objects that have no id, such as ranges, and that the add-in keeps from one batch to the next. */
  references: Map<string, object>;
}

export const isRuntimeObject = (name: string) => /(CustomFunctions|AddinInternalService)$/.test(name);

const camelCase = (name: string) => name.replace(/^[A-Z]/, (letter) => letter.toLowerCase());
const pascalCase = (name: string) => name.replace(/^[a-z]/, (letter) => letter.toUpperCase());

function declaration(object: object, name: string): PropertyDescriptor | undefined {
  return Object.getOwnPropertyDescriptor(Object.getPrototypeOf(object), camelCase(name));
}

function member(object: HostObject, name: string, kind: "get" | "set" | "value") {
  if (object === null) return fail("InvalidObjectPath", `${name} was used on a null object.`);
  const implementation = declaration(object, name)?.[kind];
  if (!implementation) fail("ApiNotFound", `${object.constructor.name}.${camelCase(name)} is not in the sandbox.`);
  return (...args: unknown[]) => implementation.apply(object, args);
}

const identityOf = (object: object) => ("id" in object ? { Id: object.id } : {});

/** Reads paths such as `name` and `worksheet/name`. On a collection they apply to each item. */
async function load(object: HostObject, paths: string[]): Promise<object | null> {
  if (object === null) return null;
  if ("items" in object) {
    const itemPaths = paths.filter((path) => path !== "items");
    return { _Items: await Promise.all((object.items as object[]).map((item) => load(item, itemPaths))) };
  }
  const loaded: Record<string, unknown> = identityOf(object);
  for (const name of new Set(paths.map((path) => path.split("/")[0]))) {
    if (name === "isNullObject") continue;
    const value = await member(object, name, "get")();
    const deeper = paths.filter((path) => path.startsWith(`${name}/`)).map((path) => path.slice(name.length + 1));
    loaded[pascalCase(name)] = deeper.length > 0 ? await load(value, deeper) : value;
  }
  return loaded;
}

class Batch {
  private readonly objects = new Map<number, HostObject>();
  private readonly referenceIds = new Map<object, string>();

  constructor(
    private readonly session: Session,
    private readonly paths: Request["ObjectPaths"],
  ) {}

  async perform({ ActionType, Name, ObjectPathId, ArgumentInfo, QueryInfo }: Action): Promise<unknown> {
    if (ActionType === ACTION.trace) return null;
    const object = await this.resolve(ObjectPathId);
    const args = await this.argumentsOf(ArgumentInfo);
    switch (ActionType) {
      case ACTION.instantiate:
        return object && { ...identityOf(object), _ReferenceId: this.referenceIds.get(object) };
      case ACTION.load:
        if (!QueryInfo?.Select?.length || QueryInfo.Expand) fail("InvalidArgument", "Name the properties to load.");
        return load(object, QueryInfo.Select);
      case ACTION.call:
        if (Name === "_KeepReference") return this.keep(object);
        if (Name === "_RemoveReference") return this.session.references.delete(args[0] as string);
        return member(object, Name, "value")(...args);
      case ACTION.set:
        return member(object, Name, "set")(...args);
      default:
        return fail("ApiNotFound", `Action type ${ActionType} is not in the sandbox.`);
    }
  }

  private keep(object: HostObject): void {
    if (object === null) return;
    const id = crypto.randomUUID();
    this.referenceIds.set(object, id);
    this.session.references.set(id, object);
  }

  private argumentsOf({ Arguments = [], ReferencedObjectPathIds: ids = [] }: ArgumentInfo = {}) {
    return Promise.all(Arguments.map((value, index) => (ids[index] ? this.resolve(ids[index]) : value)));
  }

  private async resolve(id: number): Promise<HostObject> {
    if (!this.objects.has(id)) this.objects.set(id, await this.follow(this.paths[id]));
    return this.objects.get(id) as HostObject;
  }

  private async follow({ ObjectPathType: type, Name, ParentObjectPathId, ArgumentInfo }: ObjectPath) {
    if (type === PATH.root) return this.session.root;
    if (type === PATH.newObject && isRuntimeObject(Name)) return this.session.runtime;
    if (type === PATH.reference) return found(this.session.references.get(Name), "an object no longer tracked");
    if (type === PATH.newObject) fail("ApiNotFound", `${Name} is not in the sandbox.`);
    const parent = await this.resolve(ParentObjectPathId);
    if (type === PATH.property) return member(parent, Name, "get")();
    return member(parent, type === PATH.indexer ? "getItem" : Name, "value")(...(await this.argumentsOf(ArgumentInfo)));
  }
}

export function failure(error: unknown, ActionIndex = 0) {
  if (!(error instanceof HostError)) console.error(error);
  const Code = error instanceof HostError ? error.code : "GeneralException";
  return { Error: { Code, Message: (error as Error).message, ActionIndex } };
}

/** As in Excel, an action that fails ends its batch, and the ones before it stay done. */
export async function runBatch(session: Session, { ObjectPaths, Actions }: Request): Promise<object> {
  const batch = new Batch(session, ObjectPaths);
  const reply = { Results: [] as object[], TraceIds: [] as number[] };
  for (const [index, action] of Actions.entries()) {
    try {
      const Value = await batch.perform(action);
      if (action.ActionType === ACTION.trace) reply.TraceIds.push(action.Id);
      if (Value !== undefined) reply.Results.push({ ActionId: action.Id, Value });
    } catch (error) {
      return { ...reply, ...failure(error, index) };
    }
  }
  return reply;
}
