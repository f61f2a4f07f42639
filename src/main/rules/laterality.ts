import type { CodeEntry } from '../../shared/book.ts'
import type { Finding } from '../../shared/coding.ts'
import { memoize } from '../../shared/memo.ts'
import type { CodeBook } from '../reference/code-book.ts'
import { codeEdits } from '../reference/companion-lists.ts'
import { guideline, type Rule, remove, replace } from './rule.ts'

const SIDE = /\b(?:right|left|bilateral)\b/i
const BOTH = /\bbilateral\b/i

/** The right and left codes that differ from an unspecified one in a single character. */
const sidedForms = memoize((book: CodeBook) =>
  memoize((code: string): string[] => {
    const title = book.entry(code)?.title ?? ''
    if (!/unspecified/i.test(title) || SIDE.test(title)) return []
    for (let place = code.length - 1; place > 3; place--) {
      if (!'039'.includes(code.charAt(place))) continue
      const forms = [...'12345678'].flatMap(
        (digit) => book.entry(code.slice(0, place) + digit + code.slice(place + 1)) ?? [],
      )
      // A title that opens with its side, such as "Right upper quadrant pain", names a site.
      const sided = forms.filter((form) => form.billable && /(?<!^)\b(?:right|left)\b/.test(form.title))
      if (sided.length >= 2) return sided.map((form) => form.code)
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
    .filter((word) => !/^(?:right|left|bilateral|unilateral|of|in|side|eyes?|ears?)$/.test(word))
    .map((word) => word.replace(/(?<=[^i]e|[^es])s$/, '').replace(/ies$/, 'y'))
    .sort()
    .join(' ')

export const bothSides: Rule = ({ book, codes }) => {
  const entries = codes.flatMap((code) => book.entry(code) ?? [])
  return entries.flatMap((sided): Finding[] => {
    if (!/\b(?:right|left)\b/.test(sided.title) || BOTH.test(sided.title)) return []
    const about = { rule: 'bilateral', severity: 'warning', citation: guideline('I.B.13') } as const
    const isBilateralForm = (entry: CodeEntry) => BOTH.test(entry.title) && sideless(entry) === sideless(sided)
    const held = entries.find(isBilateralForm)
    if (held) {
      const message = `${held.code} already covers the side in ${sided.code}.`
      return [{ ...about, codes: [sided.code, held.code], message, fixes: [remove(sided.code)] }]
    }
    const left = entries.find((entry) => entry !== sided && entry.title === sided.title.replace(/\bright\b/, 'left'))
    const both = left && book.billableUnder(sided.code.slice(0, -2)).find(isBilateralForm)
    if (!left || !both) return []
    const message = `${sided.code} and ${left.code} have one code for both sides: ${both.code}.`
    return [{ ...about, codes: [sided.code, left.code], message, fixes: [replace(sided.code, both.code)] }]
  })
}
