// What the code of a timed source calls in each loop, function and catch block. The host sets `$shared.deadline`.

const CHECKS_PER_CLOCK_READING = 64;

let countdown = 0;

$checkDeadline = () => {
  const { deadline } = $shared;
  if (deadline === undefined) return;
  if (deadline.error === undefined) {
    if (--countdown > 0) return;
    countdown = CHECKS_PER_CLOCK_READING;
    if (!deadline.hasPassed()) return;
  }
  throw deadline.error;
};
