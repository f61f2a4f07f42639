import { CircleAlert, CircleCheck, X } from 'lucide-react'
import { create } from 'zustand'

const GOOD_NEWS_MS = 4000

const useNotices = create<{ good?: { text: string }; bad?: string }>(() => ({}))

export function announce(text: string): void {
  const good = { text }
  useNotices.setState({ good })
  setTimeout(() => useNotices.getState().good === good && useNotices.setState({ good: undefined }), GOOD_NEWS_MS)
}

/** Stays until it is dismissed. */
export const warn = (bad: string): void => useNotices.setState({ bad })

export function Notices() {
  const { good, bad } = useNotices()
  return (
    <div className="notices" aria-live="polite">
      {good && (
        <div className="callout good" role="status">
          <CircleCheck />
          <div>{good.text}</div>
        </div>
      )}
      {bad && (
        <div className="callout error" role="alert">
          <CircleAlert />
          <div>{bad}</div>
          <button
            type="button"
            className="icon"
            aria-label="Dismiss"
            onClick={() => useNotices.setState({ bad: undefined })}
          >
            <X />
          </button>
        </div>
      )}
    </div>
  )
}
