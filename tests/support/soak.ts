/** Whether long tests run in full, as under `npm run soak`. */
export const SOAK = Boolean(process.env.BACKLOT_SOAK)
