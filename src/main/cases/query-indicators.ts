/** The sentences of a record that a provider needs in order to answer a query. */
import type { CaseDocument, Passage } from '../../shared/case.ts'
import { unwrapped } from '../../shared/case-queries.ts'
import { evidenceAt } from '../../shared/coding.ts'
import { readSentences } from '../note/sentences.ts'

const MAX_INDICATORS = 8

/** The findings and treatments that bear on the conditions that are queried most, by the start of their codes. */
const SIGNS: [codes: RegExp, words: string][] = [
  [
    /^I50/,
    'echo|ejection fraction|(LV)?EF\\b|(NT-?)?(pro-?)?BNP|diure|furosemide|lasix|bumetanide|edema|orthopnea|JV[DP]',
  ],
  [/^N1[789]/, 'creatinine|e?GFR|BUN\\b|dialysis|urine output|baseline'],
  [/^D[56]/, 'hemoglobin|hematocrit|Hgb|Hct|transfus|ferritin|iron|MCV|blood loss|B12|folate'],
  [/^J1[2-8]/, 'culture|sputum|infiltrate|consolidation|aspirat|swallow|antibiotic|antigen'],
  [/^J96/, 'oxygen|saturation|blood gas|ABG|pa?c?o2|BiPAP|intubat|respiratory rate'],
  [/^J4[45]/, 'wheez|nebuli|inhaler|steroid|prednisone|exacerbation|peak flow'],
  [/^A41/, 'culture|lactate|fever|temperature|white (blood )?c|WBC|pressor|antibiotic'],
  [/^I48/, 'ECG|EKG|telemetry|cardiover|rhythm|ablation|anticoag'],
  [/^I21/, 'troponin|ECG|EKG|ST[- ]|catheteri[sz]|stent'],
  [/^I63/, 'MRI|CT\\b|angiogra|artery|embol|thromb'],
  [/^E4[0-6]/, 'BMI|weight|intake|dietit|muscle wasting|supplement'],
  [/^E66/, 'BMI|weigh|height'],
  [/^G93/, 'mental status|confus|ammonia|EEG|orient'],
  [/^L(89|97)/, 'stage|wound|slough|debride|eschar'],
  [/^(S.2|M80)/, 'x-ray|radiograph|CT\\b|MRI|displace|osteopor|fixation'],
]

export const SIDE_WORDS = 'right|left|bilateral'
export const TIMING_WORDS =
  'admi(ssion|tted) with|(on|at|before|after) (admission|arrival)|presented|hospital day|developed'

export const signsOf = (code: string): string | undefined => SIGNS.find(([codes]) => codes.test(code))?.[1]

/** The sentences that hold the evidence come first, then those with one of the words, measurements before the rest. */
export function clinicalIndicators(documents: CaseDocument[], evidence: Passage[], words?: string): Passage[] {
  const sentences = documents.flatMap(({ id, text }) =>
    readSentences(text).map((sentence) => ({ documentId: id, ...evidenceAt(text, sentence) })),
  )
  const quoted = evidence.map(
    (passage) =>
      sentences.find(
        ({ documentId, start, end }) =>
          documentId === passage.documentId && start <= passage.start && passage.end <= end,
      ) ?? passage,
  )
  const pattern = words ? new RegExp(`\\b(${words})`, 'i') : undefined
  const hasNumber = ({ text }: Passage) => Number(/\d/.test(text))
  const related = sentences
    .filter(({ text }) => pattern?.test(text))
    .sort((one, other) => hasNumber(other) - hasNumber(one))
  const byWords = Map.groupBy([...quoted.slice(0, MAX_INDICATORS / 2), ...related], ({ text }) =>
    unwrapped(text).toLowerCase().replace(/\.$/, ''),
  )
  return [...byWords.values()].flatMap((same) => same.slice(0, 1)).slice(0, MAX_INDICATORS)
}
