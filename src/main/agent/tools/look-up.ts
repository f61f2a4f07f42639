import { z } from 'zod'
import type { TermSource } from '../../../shared/book.ts'
import { CODE_SHAPE, formatCode, isExternalCause } from '../../../shared/code.ts'
import type { CodeBook } from '../../reference/code-book.ts'
import { codesOffered, type Instruction, instructionsFor, quote } from '../../rules/instructions.ts'
import { phrase } from './book-tools.ts'
import { candidateLines } from './candidates.ts'
import type { Desk } from './desk.ts'
import { codeLine, joinLines, type Line, nearestIn, plainLine, termAt, termLine } from './index-text.ts'
import { defineTool, refusal, type Tool } from './tool.ts'

const MATCHES_PER_TERM = 4
const LINES_PER_STEM = 24
const LINES_PER_MATCH = 8
const INSTRUCTION_KINDS = ['codeFirst', 'useAdditionalCode', 'codeAlso'] as const

/** How a note words the cause, place and activity of an injury, and the main term that each is indexed under. */
const CIRCUMSTANCES: [RegExp, string][] = [
  [
    /\b((?:fell|slipped|tripped|struck|thrown|bitten|stabbed|shot|burned|assaulted|collision|crash|(?:mechanical|level) fall)\b(?: [a-z-]+){0,4})/i,
    '',
  ],
  [
    /\b(?:fell|fall|slipped|tripped|struck|injur\w+)\b[^.]{0,60}? (?:at|in) (?:the |a |his |her |their )?([a-z]+)/i,
    'place of occurrence ',
  ],
  [/\b(?:fell|fall|slipped|tripped|struck|injur\w+)\b[^.]{0,60}? while ([a-z]+ing)/i, 'activity '],
]

/** A term that begins with a code, which the model may follow with its own words for it. */
function namedCode(term: string): string | undefined {
  const [first = '', ...rest] = term.split(/[\s:]+/)
  const code = formatCode(first)
  // "B12 deficiency" and "T12 fracture" begin with no code.
  return CODE_SHAPE.test(code) && (!rest.length || first.includes('.')) ? code : undefined
}

function forCode(book: CodeBook, code: string): Line[] {
  const entry = book.nearestEntry(code)
  const missing = entry?.code === code ? [] : [plainLine(`${code} is not a code of ${book.release.id}.`)]
  return [...missing, ...(entry ? candidateLines(book, entry, LINES_PER_STEM) : [])]
}

function forWords(book: CodeBook, source: TermSource, words: string): Line[] {
  const term = termAt(book, source, words)
  const exact = term ? termLine(book, term).found : []
  const nearest = term?.cells
    ? []
    : nearestIn(book, source, words, MATCHES_PER_TERM).map(({ code, why }) => ({ code, path: why }))
  const matches = [...exact, ...nearest].filter(
    ({ code }, index, all) => !all.slice(0, index).some((one) => code.startsWith(one.code)),
  )
  const lines = matches.flatMap(({ code, path }, rank) => {
    const entry = book.entry(code)
    if (!entry) return []
    const isWorthOpening = rank === 0 || rank < exact.length
    return isWorthOpening ? candidateLines(book, entry, LINES_PER_MATCH, path) : codeLine(entry, path)
  })
  return [plainLine(`# ${words}${lines.length ? '' : ': nothing found'}`), ...lines]
}

function circumstancesOfInjury({ book, visible }: Desk): Line[] {
  const searches = CIRCUMSTANCES.flatMap(([pattern, mainTerm]) => {
    const words = pattern.exec(visible)?.[1]
    return words ? forWords(book, 'external', mainTerm + words) : []
  })
  return [
    plainLine('An injury or a complication of care owes its external cause, and its place and activity if stated.'),
    ...searches,
  ]
}

/** Many terms in one call, answered with billable codes and the instructions that call for other codes. */
export function lookUpTool(desk: Desk): Tool {
  const { book } = desk
  const shown = new Set<Instruction>()

  // A block's or chapter's notes are left to the rule checker: they would be most of every answer.
  function instructionLines(code: string): Line[] {
    const notes = INSTRUCTION_KINDS.flatMap((kind) => instructionsFor(book, code, kind))
    return notes.flatMap((note) => {
      if (shown.has(note) || !code.startsWith(note.from)) return []
      shown.add(note)
      const text = `  ${quote(note).slice(1, -1)}`
      const named = codesOffered(book, note).filter((one) => text.includes(one))
      return { text, found: named.map((one) => ({ code: one, path: `Tabular note at ${note.from}` })) }
    })
  }

  function answer(source: TermSource, term: string): Line[] {
    const code = namedCode(term)
    const lines = code ? forCode(book, code) : forWords(book, source, term)
    const best = lines.flatMap(({ found }) => found)[0]
    return [...lines, ...(best ? instructionLines(best.code) : [])]
  }

  const list = z.array(phrase).max(150).optional()
  return defineTool({
    name: 'look_up',
    description:
      'Finds billable codes, with their Tabular instructions. Only a code that a tool has shown can be proposed. terms: codes, stems, or words for the Index. drugs, neoplasms (sites) and causes search their own tables. In answers, - ends an incomplete code, ~ repeats its title and [..] lists 7th characters.',
    input: z.object({ terms: list, drugs: list, neoplasms: list, causes: list }),
    run({ terms = [], drugs = [], neoplasms = [], causes = [] }) {
      const asked = Object.entries({ index: terms, drug: drugs, neoplasm: neoplasms, external: causes }) as [
        TermSource,
        string[],
      ][]
      const answers = asked.flatMap(([source, words]) =>
        [...new Set(words)].map((term) => joinLines(answer(source, term))),
      )
      if (!answers.length) return refusal('Give at least one term.')
      const best = answers.flatMap(({ found }) => found[0]?.code ?? [])
      const knowsCause = [...best, ...desk.ledger.discovered.keys()].some(isExternalCause)
      const lacksCause = !knowsCause && best.some((code) => /^(?:S|T(?:[0-2]|3[0-4]|8[0-8]))/.test(code))
      const { text, found } = joinLines([...answers, ...(lacksCause ? circumstancesOfInjury(desk) : [])])
      return { text, found, verified: found.map(({ code }) => code).filter((code) => book.entry(code)?.billable) }
    },
  })
}
