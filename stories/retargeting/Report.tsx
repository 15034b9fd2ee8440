import type { HumanBone, Retargeted, RetargetReport, Rig } from 'backlot'
import type { ReactElement, ReactNode } from 'react'
import { RoleName } from './RoleName.js'
import type { Selection } from './selection.js'

const FINGER = /Thumb|Index|Middle|Ring|Little/
const REST_POSES = { T: 'T-pose', A: 'A-pose', down: 'arms down' } as const
const UNITS: Record<number, string> = { 1: 'metres', 0.01: 'centimetres', 0.001: 'millimetres', 0.0254: 'inches' }
const REASONS: Record<RetargetReport['dropped'][number]['reason'], string> = {
  position: 'moves a bone',
  scale: 'scales a bone',
  bone: 'not in the model',
  prop: 'moves a prop',
  morph: 'no such morph',
  unbound: 'not in the source',
}

const round = (value: number): number => Number(value.toPrecision(3))

const FACTS: [string, (rig: Rig) => string][] = [
  ['Humanoid', ({ humanoid, bones }) => (humanoid ? `${Object.keys(bones).length} bones` : 'no')],
  ['Rest pose', ({ restPose }) => (restPose ? REST_POSES[restPose] : '–')],
  ['Height', ({ height, unit }) => `${(height * unit).toFixed(2)} m`],
  ['Units, guessed', ({ unit }) => UNITS[unit] ?? `${round(unit)} m each`],
]

function Table({ label, rows }: { label: string; rows: string[][] }): ReactElement {
  return (
    <table aria-label={label}>
      <thead>
        <tr>
          <td />
          <th scope="col">
            <RoleName of="source" />
          </th>
          <th scope="col">
            <RoleName of="model" />
          </th>
        </tr>
      </thead>
      <tbody>
        {rows.map(([name, from, to]) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            <td>{from}</td>
            <td>{to}</td>
          </tr>
        ))}
      </tbody>
    </table>
  )
}

function Section(props: { title: string; count: number; open?: boolean; children: ReactNode }): ReactElement {
  return (
    <details open={props.open}>
      <summary>
        {props.title} <small>{props.count || 'none'}</small>
      </summary>
      {props.count > 0 && props.children}
    </details>
  )
}

function Names({ title, names }: { title: string; names: string[] }): ReactElement {
  return (
    <Section title={title} count={names.length}>
      <ul className="names">
        {names.map((name, index) => (
          <li key={index}>{name}</li>
        ))}
      </ul>
    </Section>
  )
}

/** What was found in both rigs, and what did not carry over. */
export function Report({ selection, result }: { selection: Selection; result: Retargeted | null }): ReactElement {
  const rigs = [selection.source.rig, selection.model.rig]
  const bones = [...new Set(rigs.flatMap((rig) => Object.keys(rig.bones) as HumanBone[]))]
  const nameIn = ({ bones }: Rig, bone: HumanBone): string => (bones[bone] ? bones[bone].name || '(unnamed)' : '–')
  const rows = bones.map((bone) => [bone, ...rigs.map((rig) => nameIn(rig, bone))])
  const [body, fingers] = [false, true].map((wanted) => rows.filter(([bone]) => FINGER.test(bone) === wanted))
  const facts = FACTS.map(([name, read]) => [name, ...rigs.map(read)])
  if (result) facts.push(['Natural speed', ...[selection.take, result].map(({ speed }) => `${speed.toFixed(2)} m/s`)])
  const report = result?.report

  return (
    <section className="report" aria-label="Mapping report">
      <h2>Mapping report</h2>
      <Table label="Rigs" rows={facts} />
      {report && (
        <>
          <p>
            Leading T-pose <small>{report.leadingTPose ? 'found, and skipped' : 'none'}</small>
          </p>
          <Names title="Source bones that drive nothing" names={report.unmappedSource} />
          <Names title="Model bones left at rest" names={report.unmappedTarget} />
          <Names
            title="Dropped tracks"
            names={report.dropped.map(({ track, reason }) => `${track}: ${REASONS[reason]}`)}
          />
        </>
      )}
      <Section title="Bone map" count={body.length} open>
        <Table label="Bone map" rows={body} />
      </Section>
      <Section title="Fingers" count={fingers.length}>
        <Table label="Fingers" rows={fingers} />
      </Section>
    </section>
  )
}
