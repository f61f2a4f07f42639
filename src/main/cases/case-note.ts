/** An engine reads one note, so a case's documents are joined for it and its offsets are mapped back. */
import type { CaseDocument, Passage, Run, Suggestion } from '../../shared/case.ts'
import { isSupported } from '../../shared/case-sign-off.ts'
import type { MarkedMention, ProposedCode, Span } from '../../shared/coding.ts'

export interface CaseNote {
  text: string
  suggestions(codes: ProposedCode[]): Suggestion[]
  mentions(marked: MarkedMention[]): Run['mentions']
}

const NOT_A_PROVIDER = 'Only a clinician who is not a provider documents this (guideline I.B.14).'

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
