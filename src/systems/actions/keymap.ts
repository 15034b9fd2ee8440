import { Check } from '../base/check.js'
import { Signal } from '../base/signal.js'
import {
  checkBindings,
  controlsOf,
  type AxisBinding,
  type Binding,
  type Control,
  type VectorBinding,
} from './bindings.js'
import { assemble, clash, conflictsBetween, usesOf, type Conflict, type Use } from './conflicts.js'
import type { ActionMap, ActionName } from './define.js'
import { readBindings, writeBindings } from './file.js'

type BindingOf<Type> = { button: Control; axis: AxisBinding; vector: VectorBinding }[Type &
  ('button' | 'axis' | 'vector')]

const check = new Check('actions.bindings')

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b)

/** The bindings of a set of actions, as they are now. */
export class Keymap<D extends ActionMap = ActionMap> {
  /** @internal Tells which action has new bindings, before any subscriber hears of it. */
  readonly rebound = new Signal<string>()
  /** @internal */
  readonly changed = new Signal()
  readonly #declared = new Map<string, readonly Binding[]>()
  readonly #current: Map<string, readonly Binding[]>
  #unknown = new Map<string, unknown>()
  #conflicts: readonly Conflict[] | null = null

  /** @internal `peers` are the keymaps of one world, whose controls may clash. */
  constructor(
    private readonly definition: ActionMap,
    private readonly peers: Keymap[] = [],
  ) {
    for (const [name, { type, bindings }] of Object.entries(definition))
      this.#declared.set(name, checkBindings(check, name, type, bindings))
    this.#current = new Map(this.#declared)
    peers.push(this.untyped)
    for (const peer of peers) peer.#conflicts = null
  }

  /** @internal */
  get untyped(): Keymap {
    return this as unknown as Keymap
  }

  get<Name extends ActionName<D>>(name: Name): readonly BindingOf<D[Name]['type']>[] {
    return (this.#current.get(name) ?? this.#refuse(name)) as readonly BindingOf<D[Name]['type']>[]
  }

  /** Replaces all of an action's bindings. An empty list unbinds it. */
  set<Name extends ActionName<D>>(name: Name, bindings: readonly BindingOf<D[Name]['type']>[]): void {
    this.get(name)
    this.#write([[name, checkBindings(check, name, this.definition[name].type, bindings)]])
  }

  /** Puts one action, or all, back as declared. */
  reset(name?: ActionName<D>): void {
    this.#write(name === undefined ? this.#declared : [[name, this.#declared.get(name) ?? this.#refuse(name)]])
  }

  /** The controls that work one of these actions and another, which may be of another definition in the same world. */
  get conflicts(): readonly Conflict[] {
    return (this.#conflicts ??= conflictsBetween(this.#uses(), this.#allUses()))
  }

  /** JSON text. It has only what differs from the definition, so that new defaults reach those who kept the old. */
  save(): string {
    const changed = [...this.#current].filter(([name, bindings]) => !same(bindings, this.#declared.get(name)))
    return writeBindings([...changed, ...this.#unknown])
  }

  /** Takes what `save` gave. A bad file throws an error that names its field, and changes nothing. */
  load(text: string): void {
    const { known, unknown } = readBindings(text, this.definition)
    this.#unknown = unknown
    this.#write(new Map([...this.#declared, ...known]))
  }

  /** Tells of each change, and returns the function that stops. */
  subscribe(listener: () => void): () => void {
    return this.changed.subscribe(listener)
  }

  /** @internal Puts a binding at an index, and gives the conflicts that it meets there. */
  place(name: string, index: number, binding: Binding, onConflict: 'keep' | 'swap' | 'refuse'): Conflict[] {
    const action = this.definition[name]
    const before = this.#current.get(name)!
    const old = index < before.length ? controlsOf(action.type, before[index]) : []
    const list = before.toSpliced(index, 1, binding).filter((other, i) => i === index || !same(other, binding))
    const fresh = usesOf(this, name, action, [binding]).filter(({ control, part }) => control !== old[part])
    const others = this.#allUses().filter((use) => use.owner !== this || use.name !== name)
    const all = [...others, ...usesOf(this, name, action, list)]
    const conflicts = conflictsBetween(fresh, all)
    if (conflicts.length > 0 && onConflict === 'refuse') return conflicts

    const touched = new Set<Keymap>()
    this.#put(name, checkBindings(check, name, action.type, list))
    for (const use of onConflict === 'swap' ? fresh : []) {
      for (const rival of all.filter((other) => clash(use, other))) {
        touched.add(rival.owner as Keymap)
        ;(rival.owner as Keymap).#substitute(rival, old[use.part] ?? null)
      }
    }
    this.#announce(touched.add(this.untyped))
    return conflicts
  }

  /** With no control to give in exchange, a lone control is unbound, and one of a pair or of four stays. */
  #substitute({ name, action, control, part }: Use, replacement: Control | null): void {
    const list = this.#current.get(name)!.flatMap((binding): Binding[] => {
      const controls = controlsOf(action.type, binding)
      if (controls[part] !== control) return [binding]
      if (replacement) return [assemble(action.type, controls.with(part, replacement))]
      return binding === control ? [] : [binding]
    })
    this.#put(name, checkBindings(check, name, action.type, [...new Set(list)]))
  }

  #uses(): Use[] {
    return [...this.#current].flatMap(([name, bindings]) => usesOf(this, name, this.definition[name], bindings))
  }

  #allUses(): Use[] {
    return this.peers.flatMap((peer) => peer.#uses())
  }

  #put(name: string, bindings: readonly Binding[]): void {
    if (same(bindings, this.#current.get(name))) return
    this.#current.set(name, bindings)
    this.rebound.emit(name)
  }

  #write(entries: Iterable<readonly [string, readonly Binding[]]>): void {
    for (const [name, bindings] of entries) this.#put(name, bindings)
    this.#announce([this.untyped])
  }

  #announce(changed: Iterable<Keymap>): void {
    for (const peer of this.peers) peer.#conflicts = null
    for (const keymap of changed) keymap.changed.emit()
  }

  #refuse(name: string): never {
    return check.oneOf('the name', name, [...this.#current.keys()]) as never
  }
}
