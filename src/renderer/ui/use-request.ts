import { useEffect, useState } from 'react'
import type { Output, RequestName } from '../../shared/contract/index.ts'
import { messageOf } from '../../shared/failure.ts'
import { call, type InputArgument } from '../api.ts'

interface Answer<Value> {
  value?: Value
  problem?: string
}

/** Asks again whenever the input changes. The last answer stays on screen, marked stale, until the next arrives. */
export function useRequest<Name extends RequestName>(
  name: Name,
  ...input: InputArgument<Name>
): Answer<Output<Name>> & { stale: boolean } {
  const [answer, setAnswer] = useState<Answer<Output<Name>> & { asked?: string }>({})
  const asked = JSON.stringify(input)
  useEffect(() => {
    let wanted = true
    call(name, ...JSON.parse(asked)).then(
      (value) => wanted && setAnswer({ value, asked }),
      (error) => wanted && setAnswer({ problem: messageOf(error), asked }),
    )
    return () => {
      wanted = false
    }
  }, [name, asked])
  return { ...answer, stale: answer.asked !== asked }
}
