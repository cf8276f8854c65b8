export const mosaicJobs = {};
