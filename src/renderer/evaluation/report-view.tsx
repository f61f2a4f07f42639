import { TriangleAlert } from 'lucide-react'
import { useEffect, useRef, useState } from 'react'
import { drawChart } from '../../shared/evaluation/charts.ts'
import type { Report } from '../../shared/evaluation/report.ts'
import { cautionsOn, describeStudy, type Section, sectionsOf } from '../../shared/evaluation/sections.ts'
import { call } from '../api.ts'
import { Problem } from '../ui/form.tsx'
import { TableHead } from '../ui/table-head.tsx'
import { Tabs } from '../ui/tabs.tsx'
import { useRequest } from '../ui/use-request.ts'
import { MistakesView } from './mistakes-view.tsx'

const TABS = [
  { id: 'figures', title: 'Figures' },
  { id: 'mistakes', title: 'Missed and over-coded' },
]

function SectionView({ section: { title, caption, table, chart }, report }: { section: Section; report: Report }) {
  const holder = useRef<HTMLDivElement>(null)
  useEffect(() => {
    if (chart) holder.current?.replaceChildren(drawChart(chart, report, document))
  }, [chart, report])
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      <p className="muted">{caption}</p>
      {chart && <div ref={holder} />}
      <table>
        <TableHead names={table.header} />
        <tbody>
          {[...table.rows.entries()].map(([position, row]) => (
            <tr key={position}>
              {table.header.map((name, column) => (
                <td key={name}>{row[column]}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  )
}

function Figures({ id, report }: { id: string; report: Report }) {
  const cautions = cautionsOn(report)
  return (
    <div className="evaluation-figures">
      <p className="muted">{describeStudy(report)}</p>
      {cautions.length > 0 && (
        <div className="callout warning">
          <TriangleAlert />
          <div>{cautions.join(' ')}</div>
          {report.arms.some(({ endings }) => endings.complete < report.notes) && (
            <button type="button" onClick={() => call('evaluations.resume', { id })}>
              Code those again
            </button>
          )}
        </div>
      )}
      {sectionsOf(report).map((section) => (
        <SectionView key={section.title} section={section} report={report} />
      ))}
    </div>
  )
}

export function ReportView({ id }: { id: string }) {
  const { value: report, problem } = useRequest('evaluations.report', { id })
  const [tab, setTab] = useState('figures')
  if (!report) return <Problem>{problem}</Problem>
  return (
    <Tabs label="Report" tabs={TABS} current={tab} onChoose={setTab}>
      {tab === 'figures' ? <Figures id={id} report={report} /> : <MistakesView id={id} report={report} />}
    </Tabs>
  )
}
