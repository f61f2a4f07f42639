import type { CaseEncounter, DocumentType } from '../../shared/case.ts'
import { ageOn, agreedOrder, certainDate, dateReadings, ordersShown } from './dates.ts'
import { documentTypeOf, known, MAX_AGE, settingOf, sexOf } from './encounter-words.ts'

/** A note states these facts near its top. Further down, the same words are more often about other people or stays. */
const OPENING_CHARACTERS = 4000
const TITLE_LINES = 4

/** A label starts a line or a column, or follows another label's value. */
const labelled = (names: string): RegExp =>
  new RegExp(String.raw`(?:^|[\t|,;]| {2}|\d |: ?\w+ )[ *#]*(?:${names})[ *]*[:#\t][ \t*:#]*(\S.{0,60})`, 'im')

const LABELS = {
  sex: labelled('(?:patient |birth |legal )?(?:sex|gender)'),
  age: labelled('(?:patient )?age(?: ?/ ?(?:sex|gender))?'),
  birth: labelled(String.raw`date of birth|birth ?date|d\.?o\.?b\.?`),
  admit: labelled('(?:admission|admit) date(?:/time)?|date of admission|admitted(?: on)?'),
  discharge: labelled('discharge date(?:/time)?|date of discharge|discharged(?: on)?'),
  service: labelled('date of (?:service|visit|encounter)|(?:service|visit|encounter) date|dos'),
  setting: labelled('(?:patient|encounter|visit) (?:class|type|status)|setting'),
  account: labelled(String.raw`(?:patient |hospital )?(?:account|acct\.?)(?: (?:number|no\.?|id))?|fin|har`),
}

const AGE = String.raw`(?<![\d.])(?<count>\d{1,3})[- ]?(?:(?<unit>year|yr|month|week|day)s?[- ]old|y[./]?o\.?|(?=[MF]\b))`
const SEX = String.raw`(?<sex>female|male|woman|man|lady|gentleman|girl|boy|(?<![a-z]{2}(?<!yo))[MF])\b`
/** The sentence that brings in the patient: "Ms. Roe is a 71-year-old right-handed woman", "71 yo F", "71F with". */
const INTRODUCTION = new RegExp(
  String.raw`(?:^|\b(?:hpi|illness|history|course|summary|assessment|subjective|patient|indications?): *|\. +|\b(?:is|was) an? |\bthis (?:[a-z]+ )?)(?:an? )?(?:(?:very )?pleasant )?${AGE}(?:,? ?(?:(?!with\b|who)[\w-]+,? ){0,3}?${SEX})?`,
  'gim',
)
const SOMEONE_ELSE = /\b(?:mother|father|wife|husband|son|daughter|sister|brother|donor|partner|family|maternal)\b/i
const UNITS_A_YEAR: Record<string, number> = { month: 12, week: 52, day: 365 }

function yearsOf(count: string | undefined, unit = ''): number | undefined {
  const years = Math.floor(Number(count) / (UNITS_A_YEAR[unit.toLowerCase()] ?? 1))
  return years <= MAX_AGE ? years : undefined
}

function introduction(text: string): Pick<CaseEncounter, 'age' | 'sex'> {
  for (const { index, groups = {}, 0: found } of text.matchAll(INTRODUCTION)) {
    const before = /[^.\n]*$/.exec(text.slice(Math.max(0, index - 60), index + 1))?.[0] ?? ''
    const after = text.slice(index + found.length)
    const isBare = !/old|y[./]?o/i.test(found)
    if (isBare && !/^ +(?:with|w\/|who|p\/w|h\/o|s\/p|present|PMH)/i.test(after)) continue
    const next = /^ *\w*/.exec(after)?.[0] ?? ''
    if (SOMEONE_ELSE.test(before + (groups.sex ? '' : next))) continue
    return { age: yearsOf(groups.count, groups.unit), sex: sexOf(groups.sex) }
  }
  return {}
}

const openingOf = (text: string): string => text.slice(0, OPENING_CHARACTERS).normalize('NFKC')

const valueIn = (opening: string, label: keyof typeof LABELS): string => LABELS[label].exec(opening)?.[1] ?? ''

/** The kind of document that a note's title names. */
export function statedType(text: string): DocumentType | undefined {
  const lines = openingOf(text).match(/\S.*/g) ?? []
  const titles = lines.slice(0, TITLE_LINES).filter((line) => line.length < 60 && !/[:,.]/.test(line))
  return titles.map((line) => documentTypeOf('', line.replace(/^[#* ]+/, ''))).find(Boolean)
}

function statedSetting(opening: string): Partial<CaseEncounter> | undefined {
  const stated = settingOf(/^[a-z-]+/i.exec(valueIn(opening, 'setting'))?.[0])
  if (stated) return stated
  const type = statedType(opening)
  if (type === 'Emergency note') return settingOf('emergency')
  if (type === 'Visit note') return settingOf('outpatient')
  return type === 'Discharge summary' ? settingOf('inpatient') : undefined
}

/** The days that the stated discharge date can mean. An inpatient's date of service is only the day of a note. */
export function dischargeReadings(text: string): string[] {
  const opening = openingOf(text)
  const isStay = statedSetting(opening)?.setting === 'inpatient' || valueIn(opening, 'admit')
  const written = valueIn(opening, 'discharge') || (isStay ? '' : valueIn(opening, 'service'))
  return dateReadings(written, agreedOrder(ordersShown(text)))
}

/** What a note's own words say of the encounter, for the coder to confirm. An ambiguous date is left out. */
export function statedFacts(text: string): Partial<CaseEncounter> {
  const opening = openingOf(text)
  const order = agreedOrder(ordersShown(text))
  const [end, otherEnd] = dischargeReadings(text)
  const dischargeDate = otherEnd ? undefined : end
  const admitDate = certainDate(valueIn(opening, 'admit'), order)
  const introduced = introduction(opening)
  const [, count, unit, sex] =
    /^(\d{1,3})(?![\d-])\W*(month|week|day)?(?:[^:]*?\b(f|m|female|male)\b(?![.:]))?/i.exec(valueIn(opening, 'age')) ??
    []
  const birth = certainDate(valueIn(opening, 'birth'), order)
  return known({
    ...statedSetting(opening),
    sex: sexOf(/^[a-z]+/i.exec(valueIn(opening, 'sex'))?.[0]) ?? sexOf(sex) ?? introduced.sex,
    age: yearsOf(count, unit) ?? introduced.age ?? ageOn(birth, admitDate ?? dischargeDate),
    admitDate,
    dischargeDate,
    accountNumber: /^(?=[a-z-]*\d)[a-z\d][a-z\d-]{2,}/i.exec(valueIn(opening, 'account'))?.[0],
  })
}
