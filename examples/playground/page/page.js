// Passes the visitor's input to stage.lua, and paints what that draws.
"use strict";

loadPlayground().then((wasm) => {
  const call = (name, text = "", x = 0, y = 0) =>
    wasm.ccall("playground_call", "string", ["string", "string", "number", "number"], [name, text, x, y]);
  const find = (selector) => document.querySelector(selector);
  const canvas = find("canvas");
  const pen = canvas.getContext("2d");
  const editor = CodeMirror(find("#editor"), { mode: "lua", theme: "material-darker", lineNumbers: true, lineWrapping: true });

  const painters = {
    size(width, height) {
      canvas.width = Math.round(canvas.clientWidth * devicePixelRatio); // which also clears it
      canvas.height = Math.round((canvas.width * height) / width);
      pen.scale(canvas.width / width, canvas.height / height);
      pen.translate(-0.5, -0.5);
      const font = `${Math.max(0.55, (11 * width) / canvas.clientWidth)}px sans-serif`;
      Object.assign(pen, { lineWidth: 0.09, lineJoin: "round", textAlign: "center", font });
    },
    fill: (path) => pen.fill(new Path2D(path)),
    stroke: (path) => pen.stroke(new Path2D(path)),
    text: (x, y, label) => pen.fillText(label, x, y),
  };

  let shownProblem = "";
  function showProblem(problem) {
    if (problem === shownProblem) return;
    shownProblem = problem;
    const [line, ...message] = problem.split("\t");
    find("#problem").textContent = (line > 0 ? `Line ${line}: ` : "") + message.join(" ");
    editor.eachLine((handle) => void editor.removeLineClass(handle, "background", "faulty"));
    if (line > 0) editor.addLineClass(line - 1, "background", "faulty");
  }

  function frame(now, before = now) {
    for (const line of call("frame", "", (now - before) / 1000).split("\n")) {
      const [kind, colour, ...rest] = line.split("\t");
      pen.fillStyle = pen.strokeStyle = colour;
      painters[kind]?.(...rest);
    }
    showProblem(call("problem"));
    requestAnimationFrame((next) => frame(next, now));
  }

  let pendingEdit;
  function edit() {
    clearTimeout(pendingEdit);
    call("edit", editor.getValue());
  }
  editor.on("change", () => {
    clearTimeout(pendingEdit);
    pendingEdit = setTimeout(edit, 500);
  });

  function choose() {
    editor.setValue(call("choose", find("#scene").value));
    edit();
  }
  find("#scene").append(...call("scenes").split("\n").map((name) => new Option(name)));
  find("#scene").onchange = choose;
  find("#movement").onchange = (event) => call("move_by", event.target.value);
  find("#restart").onclick = () => call("restart");

  const point = (name, event) => call(name, "", event.offsetX / canvas.clientWidth, event.offsetY / canvas.clientHeight);
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    point("press", event);
  };
  canvas.onpointermove = (event) => point("drag", event);
  canvas.onlostpointercapture = () => call("release");

  choose();
  call("move_by", find("#movement").value);
  requestAnimationFrame(frame);
});
