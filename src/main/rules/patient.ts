import type { Finding } from '../../shared/coding.ts'
import { type CodeEdit, codeEdits } from '../reference/companion-lists.ts'
import { guideline, medicareEdit, type Rule, remove } from './rule.ts'

interface AgeLimit {
  who: string
  from: number
  to: number
  citation: string
}

const editLimit = (who: string, from: number, to: number): AgeLimit => ({
  who,
  from,
  to,
  citation: medicareEdit('age conflict'),
})

const EDIT_LIMITS: Partial<Record<CodeEdit, AgeLimit>> = {
  'age-newborn': editLimit('newborns, under 1 year', 0, 0),
  'age-pediatric': editLimit('children, aged 0 to 17', 0, 17),
  'age-maternity': editLimit('maternity patients, aged 9 to 64', 9, 64),
  'age-adult': editLimit('adults, aged 15 or more', 15, 124),
}

function bmiLimit(code: string): AgeLimit | undefined {
  if (!code.startsWith('Z68')) return undefined
  const citation = 'Tabular List, note at Z68'
  return code.startsWith('Z68.5')
    ? { who: 'children, aged 2 to 19', from: 2, to: 19, citation }
    : { who: 'adults, aged 20 or more', from: 20, to: Infinity, citation }
}

export const ageConflicts: Rule = ({ book, codes, age }) => {
  if (age === undefined) return []
  return codes.flatMap((code): Finding[] => {
    const limits = [bmiLimit(code), ...codeEdits(book, code).map((edit) => EDIT_LIMITS[edit])]
    const broken = limits.find((limit) => limit && (age < limit.from || Math.floor(age) > limit.to))
    if (!broken) return []
    const message = `${code} is for ${broken.who}, but the patient is ${age}.`
    return [
      { rule: 'age', severity: 'warning', codes: [code], message, citation: broken.citation, fixes: [remove(code)] },
    ]
  })
}

export const sexConflicts: Rule = ({ book, codes, sex }) => {
  if (!sex) return []
  const [edit, stated, expected] =
    sex === 'M' ? (['female-only', 'male', 'female'] as const) : (['male-only', 'female', 'male'] as const)
  return codes
    .filter((code) => codeEdits(book, code).includes(edit) || (sex === 'M' && code.startsWith('O')))
    .map((code) => ({
      rule: 'sex',
      severity: 'warning',
      codes: [code],
      message: `${code} is for ${expected} anatomy, but the patient is recorded as ${stated}. Check both.`,
      citation: medicareEdit('sex conflict'),
      fixes: [remove(code)],
    }))
}

const TRIMESTERS = ['first', 'second', 'third']

export const trimesterMatch: Rule = ({ book, codes, setting }) => {
  const gestation = codes.find((code) => /^Z3A\.(?!00)\d\d/.test(code))
  if (!gestation) return []
  const weeks = Number(gestation.slice(4))
  const actual = [14, 28].filter((start) => weeks >= start).length
  return codes.flatMap((code): Finding[] => {
    const stated = TRIMESTERS.findIndex((name) => book.entry(code)?.title.includes(`${name} trimester`))
    // A stay can run into the next trimester, while its weeks are those at admission.
    if (stated < 0 || stated === actual || (setting === 'inpatient' && stated === actual + 1)) return []
    const message = `${code} is for the ${TRIMESTERS[stated]} trimester, but ${gestation} is in the ${TRIMESTERS[actual]}.`
    return [
      { rule: 'trimester', severity: 'warning', codes: [code, gestation], message, citation: guideline('I.C.15.a.3') },
    ]
  })
}
