import type { Case, PhysicianQuery } from './case.ts'

/** Every query ends with these, so that no provider is forced into one of the coder's choices. */
export const OPEN_CHOICES = ['Other (please specify)', 'Unable to determine']

/** The rules that find two codes which cannot both be true. */
export const CONFLICT_RULES = ['excludes1', 'conflict']

export const isOpen = ({ closedAt }: PhysicianQuery): boolean => !closedAt

export const unwrapped = (text: string): string => text.replace(/\s+/g, ' ').trim()

/** The query as the provider gets it. It names no code. */
export function queryText({ title, work, documents }: Case, query: PhysicianQuery): string {
  const { accountNumber, dischargeDate } = work.encounter
  const indicators = query.indicators.map(
    ({ documentId, text }) => `- "${unwrapped(text)}" (${documents.find(({ id }) => id === documentId)?.type})`,
  )
  return [
    'Documentation clarification',
    [title, accountNumber && `account ${accountNumber}`, dischargeDate].filter(Boolean).join(', '),
    '\nClinical indicators:',
    ...indicators,
    `\n${query.question}`,
    ...query.choices.map((choice) => `[ ] ${choice}`),
    '\nPlease use your own clinical judgment. No particular answer is expected.',
    `Asked by ${query.openedBy} on ${query.openedAt.slice(0, 10)}\n`,
  ].join('\n')
}
