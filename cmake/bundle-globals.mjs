// A program may delete or replace the global before a bundle is first needed.
export const process = /* @__PURE__ */ require('process');
