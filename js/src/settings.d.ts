// The settings of each function. `npm run build` writes the package's own file from the engine's table of settings, with
// their help and their choices. These loose types stand in for it where the source is checked.

export type CheckSettings = object;
export type ExperimentSettings = object;
export type HintSettings = object;
export type ScrambleSettings = object;
export type ShortenSettings = object;
export type SolveSettings = object;
export type WatchSettings = object;
