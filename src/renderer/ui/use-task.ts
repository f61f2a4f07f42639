import { useRef, useState } from 'react'
import { messageOf } from '../../shared/failure.ts'

interface Outcome<Value> {
  busy: boolean
  value?: Value
  problem?: string
}

/** Slow work that a button starts. Only the latest start is reported. */
export function useTask<Value>(): Outcome<Value> & { start(work: () => Promise<Value>): Promise<void> } {
  const [outcome, setOutcome] = useState<Outcome<Value>>({ busy: false })
  const latest = useRef(0)
  async function start(work: () => Promise<Value>): Promise<void> {
    const turn = ++latest.current
    setOutcome({ busy: true })
    const ended = await work().then(
      (value) => ({ value }),
      (error) => ({ problem: messageOf(error) }),
    )
    if (turn === latest.current) setOutcome({ busy: false, ...ended })
  }
  return { ...outcome, start }
}
