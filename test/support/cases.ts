import { randomUUID } from 'node:crypto'

export const suggestion = (code, decision = 'include', evidence = []) => ({
  code,
  title: code,
  decision,
  confidence: 0.9,
  poa: 'Y',
  reason: 'Documented',
  evidence,
})

export const runOf = (codes, status = 'complete') => ({
  id: randomUUID(),
  at: '2026-03-07T10:00:00.000Z',
  engine: 'offline',
  release: 'FY2026',
  status,
  principal: codes[0]?.code ?? null,
  codes,
  mentions: [],
  trajectory: [],
  usage: { ms: 1, turns: 0, toolCalls: 0, inputTokens: 0, outputTokens: 0 },
})

export const providerNote = (text) => ({ type: 'Discharge summary', authorRole: 'provider', text })
