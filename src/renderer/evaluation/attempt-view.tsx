import { Fragment, useEffect, useRef, useState } from 'react'
import type { ProposedCode, Span } from '../../shared/coding.ts'
import type { Attempt, GoldNote } from '../../shared/evaluation/study.ts'
import { StepLine } from '../tabs/trajectory.tsx'
import { Problem } from '../ui/form.tsx'
import { TableHead } from '../ui/table-head.tsx'
import { Tabs } from '../ui/tabs.tsx'
import { useRequest } from '../ui/use-request.ts'

const TABS = [
  { id: 'trajectory', title: 'Trajectory' },
  { id: 'codes', title: 'Codes' },
]
const DECIDED = { include: 'Included', review: 'Left to review', exclude: 'Excluded' }

const decided = (proposed?: ProposedCode): string => (proposed ? DECIDED[proposed.decision] : 'Not proposed')

/** The gold passages for a code, and the engine's. */
function passagesFor(code: string, { note, codes }: GoldNote, proposed?: ProposedCode): Span[] {
  const quotes = codes.find((one) => one.code === code)?.evidence.filter((quote) => note.text.includes(quote)) ?? []
  const spans = quotes.map((quote) => ({
    start: note.text.indexOf(quote),
    end: note.text.indexOf(quote) + quote.length,
  }))
  return [...spans, ...(proposed?.evidence ?? [])].sort((a, b) => a.start - b.start)
}

function MarkedNote({ text, passages }: { text: string; passages: Span[] }) {
  const note = useRef<HTMLPreElement>(null)
  useEffect(() => void note.current?.querySelector('mark')?.scrollIntoView({ block: 'center' }), [])
  let shown = 0
  const pieces = passages.flatMap(({ start, end }) => {
    if (end <= shown) return []
    const before = text.slice(shown, start)
    const marked = text.slice(Math.max(start, shown), end)
    shown = end
    return (
      <Fragment key={end}>
        {before}
        <mark>{marked}</mark>
      </Fragment>
    )
  })
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section className="marked-note" aria-label="Note text" tabIndex={0}>
      <pre ref={note}>
        {pieces}
        {text.slice(shown)}
      </pre>
    </section>
  )
}

function Steps({ attempt, code }: { attempt?: Attempt; code: string }) {
  const steps = attempt?.steps.filter((step) => step.kind === 'tool' || step.kind === 'message') ?? []
  const list = useRef<HTMLOListElement>(null)
  useEffect(() => void list.current?.querySelector('[aria-current=true]')?.scrollIntoView({ block: 'center' }), [])
  if (!steps.length) return <p className="empty">The engine took no steps through the code book.</p>
  return (
    <ol ref={list} className="trajectory">
      {[...steps.entries()].map(([position, step]) => (
        <li key={position} aria-current={step.kind === 'tool' && step.discovered.includes(code)}>
          <StepLine step={step} />
        </li>
      ))}
    </ol>
  )
}

function CodeComparison({ gold, proposed }: { gold: GoldNote; proposed: Map<string, ProposedCode> }) {
  const wanted = gold.codes.map(({ code }) => code)
  return (
    <table>
      <TableHead names={['Code', 'Gold', 'Engine', 'Reason']} />
      <tbody>
        {[...new Set([...wanted, ...proposed.keys()])].map((code) => (
          <tr key={code}>
            <td className="fit">
              <code>{code}</code>
            </td>
            <td className="fit">{gold.optional.includes(code) ? 'Optional' : wanted.includes(code) ? 'Yes' : 'No'}</td>
            <td className="fit">{decided(proposed.get(code))}</td>
            <td className="muted">{proposed.get(code)?.reason}</td>
          </tr>
        ))}
      </tbody>
    </table>
  )
}

/** One note, with what an engine did about one code. */
export function AttemptView({ code, ...which }: { id: string; arm: string; noteId: string; code: string }) {
  const { value, problem } = useRequest('evaluations.note', which)
  const [tab, setTab] = useState('trajectory')
  if (!value) return <Problem>{problem}</Problem>
  const { gold, attempt } = value
  const proposed = new Map(attempt?.result.codes.map((one) => [one.code, one]))
  const ofCode = proposed.get(code)
  return (
    <>
      <Problem>{attempt?.result.error}</Problem>
      <div className="callout">
        <div>
          <strong>{`${decided(ofCode)}.`}</strong> {ofCode?.reason}
        </div>
      </div>
      <MarkedNote text={gold.note.text} passages={passagesFor(code, gold, ofCode)} />
      <Tabs label="Attempt" tabs={TABS} current={tab} onChoose={setTab}>
        {tab === 'codes' ? <CodeComparison gold={gold} proposed={proposed} /> : <Steps attempt={attempt} code={code} />}
      </Tabs>
    </>
  )
}
