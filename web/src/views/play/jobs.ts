export const playJobs = {};
