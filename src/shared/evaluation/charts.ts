import * as Plot from '@observablehq/plot'
import { MISS_STAGES, type Report } from './report.ts'
import type { ChartName } from './sections.ts'
import { groupLabel, groupsIn, tracedArms } from './tables.ts'

const WIDTH = 880
const CHARACTER_WIDTH = 7
/** From Okabe and Ito's palette for colour-blind readers. */
const STAGE_COLOURS = ['#0072b2', '#56b4e9', '#009e73', '#e69f00']

const roomFor = (labels: string[]): number => 16 + CHARACTER_WIDTH * Math.max(...labels.map(({ length }) => length))

function f1Chart(report: Report): Plot.PlotOptions {
  const names = report.arms.map(({ name }) => name)
  const groups = groupsIn(report)
  const points = report.arms.flatMap(({ name, accuracy }) =>
    groups.map((group) => {
      const { value, interval } = accuracy[group].f1
      return { name, group: groupLabel(group), value, low: interval?.[0], high: interval?.[1] }
    }),
  )
  const row = { y: 'name', fy: 'group' }
  return {
    ariaLabel: 'Micro-F1 with its 95% interval, by group of codes',
    height: 50 + groups.length * (14 + 16 * names.length),
    marginLeft: roomFor(groups.map(groupLabel)),
    marginRight: roomFor(names),
    marginBottom: 40,
    x: { domain: [0, 1], label: 'Micro-F1', labelAnchor: 'center', grid: true },
    y: { domain: names, axis: 'right', label: null, tickSize: 0 },
    fy: { domain: groups.map(groupLabel), axis: 'left', label: null, padding: 0.2 },
    color: { domain: names },
    marks: [
      Plot.frame({ fill: 'currentColor', fillOpacity: 0.04 }),
      Plot.ruleY(points, { ...row, x1: 'low', x2: 'high', stroke: 'name', strokeWidth: 2 }),
      Plot.dot(points, { ...row, x: 'value', fill: 'name', r: 4 }),
    ],
  }
}

function calibrationChart({ arms }: Report): Plot.PlotOptions {
  const names = arms.map(({ name }) => name)
  const bins = arms.flatMap(({ name, calibration }) => calibration.bins.map((bin) => ({ name, ...bin })))
  const place = { x: 'confidence', y: 'right' }
  return {
    ariaLabel: 'Share of codes that were right, against confidence',
    width: 440,
    height: 320,
    marginBottom: 40,
    inset: 10,
    grid: true,
    x: { domain: [0, 1], label: 'Confidence' },
    y: { domain: [0, 1], label: 'Share right' },
    color: { domain: names },
    symbol: { domain: names, legend: true },
    r: { range: [2, 9] },
    marks: [
      Plot.line([0, 1], { x: (end) => end, y: (end) => end, strokeOpacity: 0.4, strokeDasharray: '4' }),
      Plot.line(bins, { ...place, stroke: 'name', strokeOpacity: 0.6 }),
      Plot.dot(bins, { ...place, r: 'codes', fill: 'name', symbol: 'name' }),
    ],
  }
}

function missChart(report: Report): Plot.PlotOptions {
  const arms = tracedArms(report)
  const misses = arms.flatMap(({ name, misses }) => misses.flatMap((miss) => (miss.count ? { name, ...miss } : [])))
  const families = [...new Set(misses.map(({ family }) => family))]
  return {
    ariaLabel: 'Share of missed codes lost at each stage',
    height: 50 + families.length * (10 + 18 * arms.length),
    marginLeft: roomFor(families),
    marginRight: roomFor(arms.map(({ name }) => name)),
    marginBottom: 40,
    x: { percent: true, label: 'Missed codes (%)', labelAnchor: 'center' },
    y: { domain: arms.map(({ name }) => name), axis: 'right', label: null, tickSize: 0 },
    fy: { domain: families, axis: 'left', label: null, padding: 0.2 },
    color: { domain: MISS_STAGES, range: STAGE_COLOURS, legend: true },
    marks: [Plot.barX(misses, { x: 'count', y: 'name', fy: 'family', fill: 'stage', offset: 'normalize' })],
  }
}

const CHARTS: Record<ChartName, (report: Report) => Plot.PlotOptions> = {
  f1: f1Chart,
  calibration: calibrationChart,
  misses: missChart,
}

/** Text takes the page's colour, so a chart suits a light or a dark page. */
export function drawChart(name: ChartName, report: Report, document: Document): Element {
  const { ariaLabel, ...options } = CHARTS[name](report)
  const plot = Plot.plot({ document, width: WIDTH, style: { fontFamily: 'inherit', fontSize: '12px' }, ...options })
  // To a screen reader it is one picture: the table below it has the figures.
  plot.setAttribute('aria-hidden', 'true')
  const picture = document.createElement('div')
  picture.setAttribute('role', 'img')
  picture.setAttribute('aria-label', ariaLabel ?? '')
  picture.append(plot)
  return picture
}
