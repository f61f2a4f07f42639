import { parseHTML } from 'linkedom'
import { drawChart } from '../../shared/evaluation/charts.ts'
import type { Mistake, Report } from '../../shared/evaluation/report.ts'
import { cautionsOn, describeStudy, mistakeListsOf, sectionsOf } from '../../shared/evaluation/sections.ts'
import type { Table } from '../../shared/evaluation/tables.ts'

const IDS_LISTED = 3

const PAGE = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Leadterm evaluation</title>
<style>
  :root { color-scheme: light dark; font: 13.5px/1.5 system-ui, sans-serif; --line: #8884 }
  main { max-width: 84rem; margin: 2rem auto; padding: 0 1.5rem }
  h1 { font-size: 1.6rem; margin: 0; overflow-wrap: anywhere }
  h2 { font-size: 1.15rem; margin: 2.5rem 0 0 }
  p { margin: .25rem 0 .75rem; opacity: .8 }
  section { break-inside: avoid; overflow-x: auto }
  figure { margin: 0 }
  ul { padding: .6rem 2rem; border-left: 3px solid #c98a00; background: #c98a001a }
  table { margin-top: .75rem; min-width: 32rem; border-collapse: collapse; font-variant-numeric: tabular-nums }
  th, td { padding: .3rem 1.25rem .3rem 0; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top }
  tbody th { font-weight: 500 }
</style>
</head>
<body></body>
</html>`

const mistakeTable = (mistakes: Mistake[]): Table => ({
  header: ['Code', 'Title', 'Notes', 'For example'],
  rows: mistakes.map(({ code, title, noteIds }) => [
    code,
    title,
    String(noteIds.length),
    noteIds.slice(0, IDS_LISTED).join(', '),
  ]),
})

/** One file with no script and no request. It is built as a DOM, so that ids and names stay text. */
export function reportAsHtml(report: Report): string {
  const { document } = parseHTML(PAGE)
  const element = (tag: string, ...children: (Element | string)[]): Element => {
    const made = document.createElement(tag)
    made.append(...children)
    return made
  }
  const table = ({ header, rows }: Table) =>
    element(
      'table',
      element('thead', element('tr', ...header.map((cell) => element('th', cell)))),
      element('tbody', ...rows.map((row) => element('tr', ...row.map((cell, at) => element(at ? 'td' : 'th', cell))))),
    )
  const cautions = cautionsOn(report).map((caution) => element('li', caution))
  const sections = sectionsOf(report).map((section) =>
    element(
      'section',
      element('h2', section.title),
      element('p', section.caption),
      section.chart ? drawChart(section.chart, report, document) : '',
      table(section.table),
    ),
  )
  const mistakeLists = report.arms
    .flatMap(mistakeListsOf)
    .map(({ title, mistakes }) => element('section', element('h2', title), table(mistakeTable(mistakes))))
  document.body.append(
    element(
      'main',
      element('h1', `Evaluation of ${report.source}`),
      element('p', describeStudy(report)),
      cautions.length ? element('ul', ...cautions) : '',
      ...sections,
      ...mistakeLists,
    ),
  )
  return document.toString()
}
