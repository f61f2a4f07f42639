import { CircleCheck, LoaderCircle } from 'lucide-react'
import type { ReactNode } from 'react'

export function Working({ children, action }: { children: ReactNode; action?: ReactNode }) {
  return (
    <div className="callout" role="status">
      <LoaderCircle className="spin" />
      <div>{children}</div>
      {action}
    </div>
  )
}

export function Success({ children }: { children: ReactNode }) {
  return (
    <div className="callout good" role="status">
      <CircleCheck />
      <div>{children}</div>
    </div>
  )
}
