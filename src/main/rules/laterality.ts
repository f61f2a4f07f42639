import type { CodeEntry } from '../../shared/book.ts'
import type { Finding } from '../../shared/coding.ts'
import { memoize } from '../../shared/memo.ts'
import type { CodeBook } from '../reference/code-book.ts'
import { codeEdits } from '../reference/companion-lists.ts'
import { guideline, type Rule, replace } from './rule.ts'

const SIDE = /\b(?:right|left|bilateral)\b/i

/** The right and left codes that differ from an unspecified one in a single character. */
const sidedForms = memoize((book: CodeBook) =>
  memoize((code: string): string[] => {
    const title = book.entry(code)?.title ?? ''
    if (!/unspecified/i.test(title)) return []
    for (let place = code.length - 1; place > 3; place--) {
      if (!'039'.includes(code.charAt(place))) continue
      const forms = [...'12345678'].flatMap(
        (digit) => book.entry(code.slice(0, place) + digit + code.slice(place + 1)) ?? [],
      )
      // A title that opens with its side, such as "Right upper quadrant pain", names a site.
      const sided = forms.filter((form) => form.billable && /(?<!^)\b(?:right|left)\b/.test(form.title))
      if (!SIDE.test(title) && sided.length >= 2) return sided.map((form) => form.code)
    }
    return []
  }),
)

export const unspecifiedSide: Rule = ({ book, codes }) =>
  codes.flatMap((code): Finding[] => {
    const forms = sidedForms(book)(code)
    const isEdited = codeEdits(book, code).includes('unspecified-laterality')
    if (!forms.length && !isEdited) return []
    // A record often has no side for a tumour treated elsewhere or for a past procedure, and no edit asks for one.
    const severity = isEdited || !/^[CDZ]/.test(code) ? 'warning' : 'hint'
    const message = `${code} leaves the side or site unspecified. Take it from the record, or ask the provider.`
    const fixes = forms.map((by) => ({ ...replace(code, by), label: `Replace with ${by}, ${book.entry(by)?.title}` }))
    return [{ rule: 'laterality', severity, codes: [code], message, citation: guideline('I.B.13'), fixes }]
  })

/** A title's words without its side, its plurals or its order. */
const sideless = ({ title }: CodeEntry) =>
  (title.toLowerCase().match(/\w+/g) ?? [])
    .filter((word) => !/^(?:right|left|bilateral|unilateral|of|in|side)$/.test(word))
    .map((word) => word.replace(/(?<=[^i]e|[^es])s$/, '').replace(/ies$/, 'y'))
    .sort()
    .join(' ')

export const bothSides: Rule = ({ book, codes }) => {
  const entries = codes.flatMap((code) => book.entry(code) ?? [])
  return entries.flatMap((right): Finding[] => {
    const mirrored = right.title.replace(/\bright\b/, 'left')
    const left = entries.find((entry) => entry !== right && entry.title === mirrored)
    if (!left) return []
    const both = book
      .billableUnder(right.code.slice(0, -2))
      .find((entry) => /\bbilateral\b/i.test(entry.title) && sideless(entry) === sideless(right))
    if (!both) return []
    return [
      {
        rule: 'bilateral',
        severity: 'warning',
        codes: [right.code, left.code],
        message: `${right.code} and ${left.code} have one code for both sides: ${both.code}.`,
        citation: guideline('I.B.13'),
        fixes: [replace(right.code, both.code)],
      },
    ]
  })
}
