// The style and the script that every page holds.
#pragma once

namespace mitibench::report {

inline constexpr const char* kPageStyle = R"css(
:root{color-scheme:light dark;--ink:#1c2026;--soft:#5b6470;--paper:#fff;--rule:#d5d9df;--wash:#f3f4f6;--slower:#b3261e;--faster:#0b5cad}
@media screen and (prefers-color-scheme:dark){:root{--ink:#e4e7eb;--soft:#a3acb8;--paper:#14171c;--rule:#3a404a;--wash:#1f242b;--slower:#ff9389;--faster:#82b8ff}}
body{margin:0 auto;padding:1rem 1rem 3rem;max-width:58rem;font:1rem/1.5 system-ui,sans-serif;color:var(--ink);background:var(--paper);overflow-wrap:break-word}
h1{font-size:clamp(1.3rem,1rem + 1.6vw,1.9rem);line-height:1.2;margin:.6rem 0}
h2{font-size:1.25rem;margin:2.2rem 0 .5rem;padding-top:.8rem;border-top:1px solid var(--rule);break-after:avoid}
h3{font-size:1rem;margin:1.4rem 0 .3rem}
p,li{max-width:46rem}p{margin:.5rem 0}li{margin:.3rem 0}a{color:var(--faster)}
.lead{font-size:clamp(1rem,.9rem + .4vw,1.15rem);max-width:none}
.aside,small,nav{color:var(--soft);font-size:.85rem}small{font-size:.76rem}
nav{margin:.8rem 0}nav a{display:inline-block;margin-right:.9rem}
.notice{padding:.4rem .8rem;background:var(--wash);border-left:3px solid var(--soft);font-size:.9rem}
details{border-bottom:1px solid var(--rule);padding:.45rem 0}summary{cursor:pointer}
pre{white-space:pre-wrap;overflow-wrap:anywhere;background:var(--wash);padding:.6rem;font-size:.82rem}
.scroll{overflow-x:auto;margin:1rem 0}
table{border-collapse:separate;border-spacing:0;font-size:.88rem;font-variant-numeric:tabular-nums}
th,td{padding:.35rem .6rem;text-align:left;vertical-align:top;border-bottom:1px solid var(--rule)}
th{color:var(--soft);font-weight:600;font-size:.8rem;vertical-align:bottom}
tr>:first-child{position:sticky;left:0;background:var(--paper);padding-left:0;min-width:7rem;max-width:24rem;overflow-wrap:anywhere}
.n{text-align:right;white-space:nowrap}.slower{color:var(--slower);font-weight:600}.faster{color:var(--faster);font-weight:600}
@media (max-width:30rem){table{font-size:.8rem}th,td{padding:.3rem .35rem}tr>:first-child{max-width:9rem}small{font-size:.68rem}}
figure{margin:.8rem 0}.charts{display:grid;grid-template-columns:repeat(auto-fit,minmax(min(100%,26rem),1fr));gap:0 1.5rem;align-items:start}
svg{max-width:100%;height:auto;display:block}svg,tr{break-inside:avoid}
@media screen and (max-width:38rem){figure:has(>svg[width="1200"]){overflow-x:auto;min-width:0}svg[width="1200"]{max-width:none;width:600px}}
button{font:inherit;font-size:.75rem;color:var(--soft);background:none;border:1px solid var(--rule);border-radius:.25rem;margin-left:.6rem;padding:.1rem .5rem;cursor:pointer}
@media print{.charts{display:block}svg{max-height:22cm}body{max-width:none}.scroll{overflow:visible}table{font-size:.72rem}figcaption,nav{display:none}::details-content{content-visibility:visible}}
)css";

/// It only adds buttons that save a chart, and unfolds a page for printing, so a page reads in full
/// without it.
inline constexpr const char* kPageScript = R"js(
addEventListener("beforeprint", () => {
  for (const folded of document.querySelectorAll("details")) folded.open = true;
});
for (const figure of document.querySelectorAll("figure")) {
  const svg = figure.querySelector("svg");
  const source = () => new Blob([new XMLSerializer().serializeToString(svg)], {type: "image/svg+xml"});
  const save = (blob, extension) => {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(blob);
    link.download = figure.dataset.name + extension;
    link.click();
  };
  const savePng = async () => {
    const image = new Image(), canvas = document.createElement("canvas");
    image.src = URL.createObjectURL(source());
    await image.decode();
    const scale = image.width >= 1200 ? 1 : 2;
    canvas.width = scale * image.width;
    canvas.height = scale * image.height;
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    canvas.toBlob(blob => save(blob, ".png"));
  };
  const buttons = figure.appendChild(document.createElement("figcaption"));
  for (const [kind, action] of [["SVG", () => save(source(), ".svg")], ["PNG", savePng]]) {
    const button = buttons.appendChild(document.createElement("button"));
    button.textContent = "Save as " + kind;
    button.onclick = action;
  }
}
)js";

/// The SHA-256 of that script in base 64. A page's security policy lets no other script run, and
/// the browser tests fail with the new value if the script changes.
inline constexpr const char* kPageScriptHash = "t66uBvVoXKh3cV3XQ1lqZF7P4FQ94xLmMY+kkOE9qFc=";

}  // namespace mitibench::report
