import type { GuidelineSection } from '../../../shared/guidelines.ts'
import type { PdfLine } from './pdf-lines.ts'

const ROMAN = ['i', 'ii', 'iii', 'iv', 'v', 'vi', 'vii', 'viii', 'ix', 'x']
const romanOrdinal = (label: string) => ROMAN.indexOf(label.toLowerCase()) + 1
const letterOrdinal = (label: string) => Number.parseInt(label, 36) - 9

/** The markers of the outline's levels, as in Section I, C., 1., d., 1), (a), (iv). */
const LEVELS = [
  { marker: /^Section ([IVX]+)\. /, ordinalOf: romanOrdinal },
  { marker: /^([A-Z])\. /, ordinalOf: letterOrdinal },
  { marker: /^(\d+)\. /, ordinalOf: Number },
  { marker: /^([a-z])\. /, ordinalOf: letterOrdinal },
  { marker: /^(\d+)\) ?/, ordinalOf: Number },
  { marker: /^\(([a-z])\) ?/, ordinalOf: letterOrdinal },
  { marker: /^\(([ivx]+)\) ?/, ordinalOf: romanOrdinal },
]

const BODY_FONT_SIZE = 12
const LINE_SPACING = 15
const PARAGRAPH_SPACING = 20
const SIBLING_DRIFT = 20
/** A line that stops left of this was ended on purpose, as in a list. */
const FULL_LINE_RIGHT = 460
const TITLE_WRAP_RIGHT = 400

const RUNNING_FOOTER = /^(ICD-10-CM Official Guidelines for Coding and Reporting|FY \d{4}|Page \d+ of \d+)$/
export const isContentsPage = (lines: PdfLine[]): boolean => lines.some(({ text }) => /\.{10} ?\d+$/.test(text))

interface Heading {
  section: GuidelineSection
  ordinal: number
  left: number
}

/** Running text has markers too, so a heading must be the next of its level, under its siblings. */
function openHeading(line: PdfLine, open: Heading[]): GuidelineSection | undefined {
  for (let depth = Math.min(open.length, LEVELS.length - 1); depth >= 0; depth--) {
    const level = LEVELS[depth]
    const [marker, label] = level?.marker.exec(line.text) ?? []
    if (!level || !marker || !label) continue
    const sibling = open[depth]
    const parent = open[depth - 1]
    const ordinal = level.ordinalOf(label)
    const isInPlace = sibling
      ? Math.abs(line.left - sibling.left) < SIBLING_DRIFT
      : !parent || line.left > parent.left + 5
    if (ordinal !== (sibling?.ordinal ?? 0) + 1 || !isInPlace) continue
    if (depth === 0 && line.fontSize <= BODY_FONT_SIZE) continue
    const section = {
      number: parent ? `${parent.section.number}.${label}` : label,
      parent: parent?.section.number ?? null,
      title: line.text.slice(marker.length),
      text: '',
    }
    open.splice(depth, open.length, { section, ordinal, left: line.left })
    return section
  }
  return undefined
}

function separator(previous: PdfLine, line: PdfLine): string {
  if (previous.y - line.y > PARAGRAPH_SPACING) return '\n\n'
  // In running text a comma follows a code.
  const startsListItem = /^(•|[A-Z]\d[\dA-Z][\d.-]* [A-Z])/.test(line.text)
  if (startsListItem || previous.right < FULL_LINE_RIGHT) return '\n'
  return /\w-$/.test(previous.text) ? '' : ' '
}

/** Cuts the guidelines' pages into numbered sections. */
export function sectionsOf(pages: PdfLine[][]): GuidelineSection[] {
  const lines = pages
    .filter((page) => !isContentsPage(page))
    .flat()
    .filter(({ text, fontSize }) => fontSize >= BODY_FONT_SIZE || !RUNNING_FOOTER.test(text))
  const sections: GuidelineSection[] = []
  const open: Heading[] = []
  for (const [index, line] of lines.entries()) {
    const current = sections.at(-1)
    const previous = lines[index - 1] ?? line
    if (/^Appendix [IVX]+$/.test(line.text) && line.fontSize > BODY_FONT_SIZE) {
      open.length = 0
      sections.push({ number: line.text, parent: null, title: '', text: '' })
      continue
    }
    const section = openHeading(line, open)
    if (section) sections.push(section)
    if (section || !current) continue
    const drop = previous.y - line.y
    const continuesTitle =
      previous.fontSize > BODY_FONT_SIZE
        ? line.fontSize > BODY_FONT_SIZE &&
          (!current.title ||
            (previous.right > TITLE_WRAP_RIGHT && line.fontSize <= previous.fontSize && drop < PARAGRAPH_SPACING))
        : drop > 0 && drop < LINE_SPACING && previous.right > FULL_LINE_RIGHT
    if (current.text) current.text += separator(previous, line) + line.text
    else if (continuesTitle)
      current.title = `${current.title}${/\w-$/.test(current.title) ? '' : ' '}${line.text}`.trim()
    else current.text = line.text
  }
  return sections
}
