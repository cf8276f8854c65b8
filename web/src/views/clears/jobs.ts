export const clearsJobs = {};
