import { buffer } from 'node:stream/consumers'
import PDFDocument from 'pdfkit'
import type { SignedCase } from '../../shared/case.ts'
import { oneLine, type Render } from './format.ts'
import { type FontName, fontPath, fontRuns } from './pdf-fonts.ts'
import { type Paragraph, summaryOf } from './summary.ts'

// Lengths are in points.
const MARGIN = 54
const LABEL_WIDTH = 72
const INK = '#1a1a1a'
const MUTED = '#555555'

interface Style {
  font: FontName
  size: number
  color: string
  above: number
  /** The room that it needs on the page, so that a heading or a code stays with what follows. */
  room: number
}

const STYLES: Record<Paragraph['style'], Style> = {
  title: { font: 'bold', size: 16, color: INK, above: 0, room: 0 },
  heading: { font: 'bold', size: 11, color: INK, above: 14, room: 72 },
  fact: { font: 'regular', size: 9, color: INK, above: 3, room: 18 },
  code: { font: 'regular', size: 9.5, color: INK, above: 7, room: 40 },
  detail: { font: 'regular', size: 8.5, color: MUTED, above: 2, room: 16 },
}

function write(pdf: PDFKit.PDFDocument, text: string, left: number, top: number, style: Style): void {
  const runs = fontRuns(text, style.font)
  const width = pdf.page.width - MARGIN - left
  Object.assign(pdf, { x: left, y: top })
  pdf.fontSize(style.size).fillColor(style.color)
  for (const [index, run] of runs.entries()) {
    // One baseline for all, since the fonts differ in ascent.
    const options = { width, baseline: -style.size, lineGap: 1, continued: index < runs.length - 1 }
    pdf.font(fontPath(run.font)).text(run.text, options)
  }
}

function draw(pdf: PDFKit.PDFDocument, { style: name, label, text }: Paragraph): void {
  const style = STYLES[name]
  if (pdf.y + style.room > pdf.page.maxY()) pdf.addPage()
  const top = pdf.y + style.above
  if (label) write(pdf, label, MARGIN, top, { ...style, ...(name === 'code' ? { font: 'bold' } : { color: MUTED }) })
  write(pdf, text, label ? MARGIN + LABEL_WIDTH : MARGIN, top, style)
  if (label) return
  const ruleY = pdf.y + 3
  pdf.moveTo(MARGIN, ruleY)
  pdf.lineTo(pdf.page.width - MARGIN, ruleY)
  pdf.lineWidth(0.5).stroke('#bbbbbb')
  pdf.y = ruleY + 2
}

/** Every page names its account, since printed pages get separated. */
function drawCase(pdf: PDFKit.PDFDocument, signed: SignedCase): void {
  pdf.addPage()
  for (const paragraph of summaryOf(signed)) draw(pdf, paragraph)
  const { start, count } = pdf.bufferedPageRange()
  const version = `version ${signed.version}${signed.superseded ? ' (superseded)' : ''}`
  for (let page = 0; page < count; page++) {
    pdf.switchToPage(start + page)
    pdf.page.margins.bottom = 0
    const footer = `Account ${oneLine(signed.encounter.accountNumber)} · ${version} · page ${page + 1} of ${count}`
    write(pdf, footer, MARGIN, pdf.page.height - MARGIN + 14, STYLES.detail)
  }
  pdf.flushPages()
}

const asLine = ({ label, text }: Paragraph): string => (label ? `${label.padEnd(13)}${text}` : `\n${text}`)

export const render: Render = async (cases) => {
  const pdf = new PDFDocument({
    size: 'LETTER',
    margin: MARGIN,
    font: fontPath('regular'),
    autoFirstPage: false,
    bufferPages: true,
    lang: 'en-US',
    info: { Title: 'Coding summary', Creator: 'Leadterm' },
  })
  for (const signed of cases) drawCase(pdf, signed)
  pdf.end()
  return { content: await buffer(pdf), preview: cases.flatMap(summaryOf).map(asLine).join('\n').trimStart() }
}
