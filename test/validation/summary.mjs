/** The mean of independent values with its standard error, as in `0.93 ± 0.01`. */
export function meanAndError(values, decimals) {
  const mean = values.reduce((total, value) => total + value, 0) / values.length;
  const variance = values.reduce((total, value) => total + (value - mean) ** 2, 0) / (values.length - 1);
  return `${mean.toFixed(decimals)} ± ${Math.sqrt(variance / values.length).toFixed(decimals)}`;
}

export const repeat = (count, make) => Array.from({ length: count }, make);
export const average = (values) => values.reduce((total, value) => total + value, 0) / values.length;
