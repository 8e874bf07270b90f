// Appended to simcord's timeline.js. Its scrolling loses the newest message while pictures load,
// so it gets a stand-in to scroll, and our style sheet holds the real channel at its bottom.
{
  const original = initTimeline;
  initTimeline = (options) => original({ ...options, ui: { ...options.ui, timeline: document.createElement("div") } });
}
