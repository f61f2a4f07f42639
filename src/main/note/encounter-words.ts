/** The words and codes by which records name a patient's sex, a setting, a kind of document and an author's role. */
import type { AuthorRole, CaseEncounter, DocumentType } from '../../shared/case.ts'

export const MAX_AGE = 124

export function sexOf(word = ''): CaseEncounter['sex'] {
  if (/^(?:f|female|woman|lady|girl)$/i.test(word)) return 'F'
  return /^(?:m|male|man|gentleman|boy)$/i.test(word) ? 'M' : undefined
}

/** Takes words, HL7 v2's patient classes and v3's encounter codes. Observation is billed as outpatient. */
export function settingOf(word = ''): Pick<CaseEncounter, 'setting' | 'emergency'> | undefined {
  if (/^(?:in[- ]?patient|ip?|imp|acute|nonac)$/i.test(word)) return { setting: 'inpatient' }
  if (/^(?:emergency(?: department| room)?|e[dr]?|emer)$/i.test(word)) return { setting: 'outpatient', emergency: true }
  const outpatient = /^(?:out[- ]?patient|op?|amb(?:ulatory)?|observation|obsenc|office|clinic)$/i.test(word)
  return outpatient ? { setting: 'outpatient' } : undefined
}

/** `codes` are LOINC's and those of HL7 table 0270. The first row that fits wins. */
const DOCUMENT_NAMES: { type: DocumentType; codes: string[]; title: RegExp }[] = [
  { type: 'Addendum', codes: ['55107-7'], title: /\baddendum\b/i },
  { type: 'Emergency note', codes: ['34111-5', '34878-9', 'ED'], title: /^(?:emergency|E[DR]\b)/i },
  { type: 'Discharge summary', codes: ['18842-5', '11490-0', '34105-7', 'DS'], title: /\bdischarge summary\b/i },
  { type: 'History and physical', codes: ['34117-2', 'HP'], title: /\bhistory (?:and|&) physical|\bH ?& ?P\b/i },
  {
    type: 'Operative note',
    codes: ['11504-8', '28570-0', 'OP', 'PN'],
    title: /\b(?:operative|procedure) (?:note|report)/i,
  },
  { type: 'Visit note', codes: ['34108-1'], title: /\b(?:office|clinic|outpatient) (?:visit|note)|\bvisit note/i },
  { type: 'Consultation', codes: ['11488-4', 'CN'], title: /\bconsult(?:ation)?\b/i },
  { type: 'Progress note', codes: ['11506-3', 'PR'], title: /\bprogress note/i },
]

export const documentTypeOf = (code = '', name = ''): DocumentType | undefined =>
  (DOCUMENT_NAMES.find(({ codes }) => codes.includes(code)) ?? DOCUMENT_NAMES.find(({ title }) => title.test(name)))
    ?.type

// Beside credentials stand the prefixes of NUCC taxonomy codes, which C-CDA gives for an author.
const PROVIDER =
  /\b(?:MD|DO|MBBS|DPM|DDS|DMD|PA|[ACFP]?NP|APRN|ARNP|CRNP|CNM|CRNA|CNS|(?:20|36|213E|1223)[0-9A-Z]{5,7}X)\b/
const CLINICIAN =
  /\b(?:RN|LPN|LVN|RDN?|R?RT|D?PT|OTR?|SLP|L?CSW|MSW|PharmD|RPh|EMT|CNA|(?:1[03468]|2[23]|37)[0-9A-Z]{7}X)\b/

/** From the credentials of a document's authors. One provider among them makes it a provider's. */
export function authorRoleOf(credentials: string): AuthorRole | undefined {
  const letters = credentials.replaceAll('.', '')
  if (PROVIDER.test(letters)) return 'provider'
  return CLINICIAN.test(letters) ? 'clinician' : undefined
}

/** Leaves out what is undefined, so that spreading the result overwrites nothing. */
export const known = <Facts extends object>(facts: Facts): Facts =>
  Object.fromEntries(Object.entries(facts).filter(([, value]) => value !== undefined)) as Facts
