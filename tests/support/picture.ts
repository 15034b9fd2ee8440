/** The share of a picture's pixels, between two fractions of its height, that pass a test of (r, g, b, a). */
export function share({ data, width, height }, test, [top, bottom] = [0, 1]) {
  const [first, last] = [top, bottom].map((fraction) => Math.floor(height * fraction) * width)
  let count = 0
  for (let i = first; i < last; i++) if (test(data[i * 4], data[i * 4 + 1], data[i * 4 + 2], data[i * 4 + 3])) count++
  return count / (last - first)
}

export const isGrassy = (r, g, b, a) => a > 127 && g > 20 && g > b * 1.25 && g > r * 0.8
export const isSky = (r, g, b) => b > 140 && b > r
export const isOpaque = (r, g, b, a) => a > 127

/** The mean colour of the opaque pixels between two fractions of the height. */
export function meanColor({ data, width, height }, [top, bottom] = [0, 1]) {
  const sum = [0, 0, 0]
  let count = 0
  for (let i = Math.floor(height * top) * width; i < Math.floor(height * bottom) * width; i++) {
    if (data[i * 4 + 3] < 128) continue
    for (let channel = 0; channel < 3; channel++) sum[channel] += data[i * 4 + channel]
    count++
  }
  return sum.map((value) => value / count)
}

/** The mean step in green between neighbours along a row. Blades make it large, and bare ground small. */
export function roughness({ data, width, height }, [top, bottom] = [0, 1]) {
  const [first, last] = [top, bottom].map((fraction) => Math.floor(height * fraction) * width)
  let sum = 0
  for (let i = first + 1; i < last; i++) sum += Math.abs(data[i * 4 + 1] - data[i * 4 - 3])
  return sum / (last - first)
}

/** The largest and the mean difference between two pictures, in levels of 255. */
export function difference(a, b) {
  let [max, sum] = [0, 0]
  for (let i = 0; i < a.data.length; i++) {
    max = Math.max(max, Math.abs(a.data[i] - b.data[i]))
    sum += Math.abs(a.data[i] - b.data[i])
  }
  return { max, mean: sum / a.data.length }
}
