import type { Span } from '../../shared/coding.ts'
import { firstTurnIn } from './assertion.ts'
import { LIST_MARKER, logicalLines } from './lines.ts'
import { type Section, sectionOf } from './sections.ts'
import { type Token, tokenize } from './tokens.ts'

export interface Sentence extends Span {
  /** Its place among the note's sentences. */
  index: number
  tokens: Token[]
  section: Section
  /** Its place in its section. */
  rank: number
  /** How it begins: as a `#` problem title, a list item, another line, or within a line. */
  opening: 'problem' | 'item' | 'line' | 'inline'
  /** Sentences of one paragraph or problem share this number. */
  topic: number
}

const NOT_A_FULL_STOP = String.raw`(?<!\b(?:[Dd]r|Mr|Mrs|Ms|St|vs|approx|[Ss]taph|[Ss]trep|pt|incl|[a-z]\.[a-z]))`
const SENTENCE_END = new RegExp(
  [
    String.raw`${NOT_A_FULL_STOP}(?<!\b[A-Z](?=\. ?[a-z]|\. (?:Coli|Diff|Pylori)))[.!](?=\s|\p{Lu}\p{Ll})`,
    String.raw`\?(?=\s+\p{Lu}\p{Ll})`,
    String.raw`(?<=[\p{Ll}\d)])\s(?=[A-Z][A-Z/ ]{4,40}:)`,
  ].join('|'),
  'gu',
)

/** Sections that hold a few words. Prose after the next blank line is not part of them. */
const SHORT_SECTIONS = new Set<Section>([
  'allergies',
  'family',
  'social',
  'complaint',
  'differential',
  'procedures',
  'surgical',
  'disposition',
  'admitting',
])
/** Sections that are lists, which a dictation may leave without a heading by starting the story. */
const LIST_SECTIONS = new Set<Section>(['diagnosis', 'admitting', 'complaint', 'procedures', 'allergies'])
const STARTS_STORY = /^\s*(?:This|The patient|He|She|Mr|Mrs|Ms|Briefly|An? \d+-)\b(?:\S*\s+){7}/
const KEEPS_PROBLEM_TITLES = new Set<Section>(['assessment', 'plan', 'diagnosis', 'past', 'instructions'])
/** One line of a course or plan, such as "Treatment: ...", must not be taken for a new section. */
const SUBHEADINGS =
  /^(?:treatment|activity|diet|imaging|labs?|medications?|follow[ -]?up|primary|secondary|all|cc|pathology|history|education|patient education.*)$/i

function splitLine(text: string, line: Span): Span[] {
  const ends = [...text.slice(line.start, line.end).matchAll(SENTENCE_END)].map(({ index }) => line.start + index + 1)
  return [line.start, ...ends].map((start, i) => ({ start, end: ends[i] ?? line.end }))
}

/** Work on a sentence grows faster than its length, so text with no full stops is read in pieces. */
const MAX_SENTENCE_TOKENS = 300
const CUT_WITHIN = 100

function* piecesOf(tokens: Token[]): Generator<Token[]> {
  let from = 0
  while (tokens.length - from > MAX_SENTENCE_TOKENS) {
    const earliest = from + MAX_SENTENCE_TOKENS - CUT_WITHIN
    const cut = earliest + (firstTurnIn(tokens.slice(earliest, earliest + CUT_WITHIN)) ?? CUT_WITHIN)
    yield tokens.slice(from, cut)
    from = cut
  }
  yield tokens.slice(from)
}

/** A note's sentences, each with its section. Headings and list markers belong to none. */
export function readSentences(text: string): Sentence[] {
  const sentences: Sentence[] = []
  let section = 'none' as Section
  let rank = 0
  let topic = 0
  const enter = (next: Section) => {
    section = next
    rank = 0
    topic++
  }

  for (const line of logicalLines(text)) {
    const content = text.slice(line.start, line.end)
    const indent = content.length - content.trimStart().length
    const marker = LIST_MARKER.exec(content.trimStart())?.[0] ?? ''
    let opening: Sentence['opening'] = /^#(?!#)/.test(marker) ? 'problem' : marker ? 'item' : 'line'
    const followsTitle =
      opening === 'problem' &&
      sentences.at(-1)?.opening === 'problem' &&
      !text.slice(sentences.at(-1)?.start, line.start).includes(':')
    if ((line.afterBlank || opening === 'problem' || /^\d/.test(marker)) && !followsTitle) topic++
    if (line.afterBlank && rank > 0 && SHORT_SECTIONS.has(section) && !marker) enter('none')
    if (rank > 0 && !marker && LIST_SECTIONS.has(section) && STARTS_STORY.test(content)) enter('none')
    if (opening === 'problem' && section !== 'course' && !KEEPS_PROBLEM_TITLES.has(section)) enter('course')

    for (const span of splitLine(text, { start: line.start + indent + marker.length, end: line.end })) {
      let { start } = span
      for (;;) {
        const rest = text.slice(start, span.end)
        const colon = rest.indexOf(':')
        const label = (
          colon >= 0 ? rest.slice(0, colon) : opening === 'line' && !/\p{Ll}\.$/u.test(rest) ? rest : ''
        ).trim()
        const isSubheading =
          (opening !== 'line' || (rank > 0 && !line.afterBlank)) &&
          label !== label.toUpperCase() &&
          SUBHEADINGS.test(label)
        const next =
          label && !isSubheading && (!marker || /^[#*]/.test(marker) || opening === 'inline') && sectionOf(label)
        if (!next) break
        // An impression inside a report of results is the radiologist's, not the provider's.
        if (!(section === 'results' && next === 'assessment' && label === 'Impression' && !line.afterBlank)) enter(next)
        start = colon >= 0 ? start + colon + 1 : span.end
        opening = 'line'
      }
      for (const tokens of piecesOf(tokenize(text.slice(start, span.end), start))) {
        const [first, last] = [tokens[0], tokens.at(-1)]
        const isListNumber = tokens.length <= 2 && /^\d+$/.test(first?.lower ?? '')
        if (first && last && !isListNumber) {
          sentences.push({
            start: first.start,
            end: last.end,
            index: sentences.length,
            tokens,
            section,
            rank: rank++,
            opening,
            topic,
          })
        }
        opening = isListNumber ? 'item' : first ? 'inline' : opening
      }
    }
  }
  return sentences
}
