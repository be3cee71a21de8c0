// An ordinary Lambda handler. Nothing in it knows of jsnap.

const region = process.env.AWS_REGION;

/** @param {{prices: number[]}} event @param {{awsRequestId: string}} context */
export async function handler(event, context) {
  if (!Array.isArray(event.prices)) throw new TypeError('The event needs a list of prices');
  return { total: event.prices.reduce((sum, price) => sum + price, 0), region, request: context.awsRequestId };
}
