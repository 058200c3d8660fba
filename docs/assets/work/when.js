/** A time to come, in words: "in 3 hours". @param {number} time */
export function when(time) {
  const minutes = Math.ceil((time - Date.now()) / 60_000);
  const words = new Intl.RelativeTimeFormat("en");
  return minutes < 90
    ? words.format(minutes, "minute")
    : words.format(Math.round(minutes / 60), "hour");
}
