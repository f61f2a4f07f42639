import { type ReactNode, useState } from 'react'
import { ENGINE_NAMES, usesModel } from '../../shared/coding.ts'
import {
  ABLATIONS,
  type Arm,
  armName,
  DEFAULT_CONCURRENCY,
  DEFAULT_SEED,
  MAX_CONCURRENCY,
  MAX_NOTES_IN_WINDOW,
  MAX_SEED,
  type StudyFile,
} from '../../shared/evaluation/study.ts'
import { Failure } from '../../shared/failure.ts'
import { call } from '../api.ts'
import { ENGINE_LABELS } from '../settings/engine-section.tsx'
import { Field, Form, Select } from '../ui/form.tsx'

const SOURCES = { signed: 'Signed cases', file: 'A file of coded notes', mimic: 'MIMIC-IV' }
const SOURCE_HINTS = {
  signed: `The newest ${MAX_NOTES_IN_WINDOW.toLocaleString()}. Their coders saw an engine's suggestions, which flatters that engine.`,
  file: 'JSON Lines or CSV, with id, text and codes.',
  mimic: 'discharge.csv.gz as the notes, and diagnoses_icd.csv.gz.',
}
const SOURCE_FILES: Record<keyof typeof SOURCES, StudyFile[]> = {
  signed: [],
  file: ['gold'],
  mimic: ['gold', 'diagnoses'],
}
const RARITY_SOURCES = {
  automatic: 'Automatic',
  frequency: 'A frequency table',
  training: 'Training notes',
  split: 'A train and test split',
}
const RARITY_HINTS = {
  automatic: 'A code-frequency.tsv beside the notes, if there is one.',
  frequency: 'CSV or TSV, with code and total.',
  training: 'Coded notes to count the uses of each code in.',
  split: 'CSV with id and split. Uses are counted in train, and test is scored.',
}
const FILE_LABELS: Record<StudyFile, string> = {
  gold: 'notes',
  diagnoses: 'diagnoses',
  frequency: 'frequency table',
  training: 'training notes',
  split: 'split',
}

const ARMS: Arm[] = [
  ...ENGINE_NAMES.map((engine) => ({ engine, ablations: [] })),
  ...ABLATIONS.map((ablation): Arm => ({ engine: 'agent-classic', ablations: [ablation] })),
]
const armLabel = ({ engine, ablations }: Arm): string =>
  [ENGINE_LABELS[engine], ...ablations].join(', ').replaceAll('-', ' ')

function Check({
  checked,
  onChange,
  children,
}: {
  checked: boolean
  onChange(checked: boolean): void
  children: ReactNode
}) {
  return (
    <label className="check">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.target.checked)} />
      <span>{children}</span>
    </label>
  )
}

export function PlanForm({ onStarted }: { onStarted(id: string): Promise<void> }) {
  const [source, setSource] = useState<keyof typeof SOURCES>('signed')
  const [rarity, setRarity] = useState<keyof typeof RARITY_SOURCES>('automatic')
  const [fileNames, setFileNames] = useState<Partial<Record<StudyFile, string>>>({})
  const [arms, setArms] = useState(ARMS.slice(0, 1))
  const [numbers, setNumbers] = useState({ perBin: '', seed: `${DEFAULT_SEED}`, concurrency: `${DEFAULT_CONCURRENCY}` })
  const [multiStepOnly, setMultiStepOnly] = useState(false)
  const [paper, setPaper] = useState(false)
  const rarityFiles = rarity === 'automatic' ? [] : [rarity]

  async function chooseFile(role: StudyFile): Promise<void> {
    const name = await call('evaluations.chooseFile', { role })
    if (name) setFileNames((names) => ({ ...names, [role]: name }))
  }

  async function start(): Promise<void> {
    const files = [...SOURCE_FILES[source], ...rarityFiles]
    const absent = files.find((role) => !fileNames[role])
    if (absent) throw new Failure(`Choose the ${FILE_LABELS[absent]} first.`)
    if (!arms.length) throw new Failure('Choose at least one engine.')
    const sampling = { perBin: Number(numbers.perBin) || undefined, multiStepOnly, seed: Number(numbers.seed) }
    await onStarted(
      await call('evaluations.start', { files, arms, paper, concurrency: Number(numbers.concurrency), ...sampling }),
    )
  }

  const fileChoice = (role: StudyFile) => (
    <div key={role} className="file-choice">
      <button type="button" onClick={() => chooseFile(role)}>{`Choose ${FILE_LABELS[role]}…`}</button>
      <span className="clip">{fileNames[role]}</span>
    </div>
  )
  const numberInput = (name: keyof typeof numbers, limits: React.ComponentProps<'input'>) => (
    <input
      {...limits}
      type="number"
      value={numbers[name]}
      onChange={({ target }) => setNumbers({ ...numbers, [name]: target.value })}
    />
  )
  const actions = (
    <>
      <small className="while-busy">Reading the notes…</small>
      <button type="submit" className="primary">
        Start
      </button>
    </>
  )
  return (
    <Form className="evaluation-plan" onSubmit={start} actions={actions}>
      <div>
        <h3>New evaluation</h3>
        <p className="muted">Measure engines against notes whose codes you trust, and see where each goes wrong.</p>
      </div>
      <Field label="Coded notes" hint={SOURCE_HINTS[source]}>
        <Select value={source} options={SOURCES} onChange={setSource} />
      </Field>
      {SOURCE_FILES[source].map(fileChoice)}
      <Field label="Rarity from" hint={RARITY_HINTS[rarity]}>
        <Select value={rarity} options={RARITY_SOURCES} onChange={setRarity} />
      </Field>
      {rarityFiles.map(fileChoice)}
      <fieldset className="arm-choices">
        <legend>Engines</legend>
        {ARMS.map((arm) => (
          <Check
            key={armName(arm)}
            checked={arms.includes(arm)}
            onChange={(checked) => setArms(ARMS.filter((one) => (one === arm ? checked : arms.includes(one))))}
          >
            {armLabel(arm)}
          </Check>
        ))}
      </fieldset>
      {arms.some(({ engine }) => usesModel(engine)) && (
        <p className="callout warning">
          Every note goes to the model named in Settings, once for each engine that uses it.
        </p>
      )}
      <div className="field-row">
        <Field label="Notes from each rarity bin">
          {numberInput('perBin', { min: 1, max: MAX_NOTES_IN_WINDOW, placeholder: 'All' })}
        </Field>
        <Field label="Seed">{numberInput('seed', { min: 0, max: MAX_SEED, required: true })}</Field>
        <Field label="Notes coded at once">
          {numberInput('concurrency', { min: 1, max: MAX_CONCURRENCY, required: true })}
        </Field>
      </div>
      <Check checked={multiStepOnly} onChange={setMultiStepOnly}>
        Only notes with an injury or external cause code
      </Check>
      <Check checked={paper} onChange={setPaper}>
        Use the published study's definitions
        <small>Rarity is cut at 100 and 1,000 uses, and multi-step codes count only in notes that have one.</small>
      </Check>
    </Form>
  )
}
