/** An engine reads one note, so a case's documents are joined for it and its offsets are mapped back. */
import type { CaseDocument, Passage, Run, Suggestion } from '../../shared/case.ts'
import { isOpenToClinicians, isSupported } from '../../shared/case-sign-off.ts'
import type { Encounter, MarkedMention, Note, ProposedCode, Span } from '../../shared/coding.ts'

export interface CaseNote {
  text: string
  suggestions(codes: ProposedCode[]): Suggestion[]
  mentions(marked: MarkedMention[]): Run['mentions']
}

const NOT_A_PROVIDER = 'Only a clinician who is not a provider documents this (guideline I.B.14).'
const REFINED = 'A provider documents the condition, and another clinician its stage, depth or side (guideline I.B.14).'

export function joinDocuments(documents: CaseDocument[]): CaseNote {
  let text = ''
  const placed = documents.map((document) => {
    // The heading ends the last section of the document before, which might be a family history.
    if (text) text += `\n\n${document.type.toUpperCase()}:\n`
    const offset = text.length
    text += document.text
    return { document, offset }
  })

  const passagesOf = (span: Span): Passage[] =>
    placed.flatMap(({ document, offset }) => {
      const start = Math.max(0, span.start - offset)
      const end = Math.min(document.text.length, span.end - offset)
      return start < end ? { documentId: document.id, start, end, text: document.text.slice(start, end) } : []
    })

  function suggestion(proposed: ProposedCode): Suggestion {
    const evidence = proposed.evidence.flatMap(passagesOf)
    const unsupported = evidence.length > 0 && !isSupported(proposed.code, evidence, documents)
    return { ...proposed, evidence, ...(unsupported && { decision: 'exclude', reason: NOT_A_PROVIDER }) }
  }

  return {
    text,
    suggestions: (codes) => codes.map(suggestion),
    mentions: (marked) =>
      marked.flatMap(({ status, ...span }) =>
        passagesOf(span).map(({ documentId, start, end }) => ({ documentId, start, end, status })),
      ),
  }
}

/** Guideline I.B.14 lets any clinician give an ulcer's stage or depth, or the side, of a provider's diagnosis. */
function refines(detailed: Suggestion, diagnosis: Suggestion): boolean {
  if (diagnosis.decision === 'exclude' || !/unspecified/i.test(diagnosis.title)) return false
  if (/^L(89|97|98\.4)/.test(diagnosis.code)) return detailed.code.startsWith(diagnosis.code.slice(0, 3))
  const sideless = ({ title }: Suggestion) => title.replace(/\b(unspecified|right|left|bilateral|side)\b|\W/gi, '')
  return sideless(detailed) === sideless(diagnosis)
}

/** What a reading of every document adds to the codes that the providers' documents gave. */
export function clinicianSuggestions(
  ofProviders: Suggestion[],
  ofAll: Suggestion[],
  documents: CaseDocument[],
): Suggestion[] {
  const isByClinician = ({ documentId }: Passage) =>
    documents.some(({ id, authorRole }) => id === documentId && authorRole === 'clinician')
  return ofAll
    .filter(({ code, evidence }) => evidence.some(isByClinician) && !ofProviders.some((known) => known.code === code))
    .map((found) => {
      if (isOpenToClinicians(found.code)) return found
      const diagnosis = ofProviders.find((known) => refines(found, known))
      const evidence = found.evidence.filter(isByClinician)
      return diagnosis
        ? { ...found, decision: 'review', reason: REFINED, evidence: [...diagnosis.evidence, ...evidence] }
        : { ...found, decision: 'exclude', reason: NOT_A_PROVIDER, evidence }
    })
}

/** An engine reads the providers alone, so that another clinician's words cannot shape a diagnosis. */
export function documentsToRead(documents: CaseDocument[]): CaseDocument[] {
  const byProviders = documents.filter(({ authorRole }) => authorRole === 'provider')
  return byProviders.length ? byProviders : documents
}

/** All that an engine is told of a case. */
export const engineInput = ({ text }: CaseNote, { setting, sex, age, dischargeDate }: Encounter): Note => ({
  text,
  setting,
  sex,
  age,
  dischargeDate,
})
