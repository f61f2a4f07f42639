import tls from 'node:tls'
import { lazy } from '../../shared/memo.ts'

/**
 * A hospital's proxy or model server is often signed by its own authority. Node trusts only its built-in list, and the
 * installer's fuses turn off the variable that would add to it.
 */
export const trustSystemCertificates = lazy(() =>
  tls.setDefaultCACertificates([...tls.getCACertificates('default'), ...tls.getCACertificates('system')]),
)
