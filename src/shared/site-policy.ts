/** The rules that vary by payer and state. */
export interface SitePolicy {
  /** An inpatient principal on Medicare's unacceptable list is an error. */
  unacceptablePrincipal: boolean
  /** An injury needs an external cause code. */
  externalCause: boolean
}
