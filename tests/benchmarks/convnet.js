// ConvNetJS on the rows that arrive as JSON on stdin. Prints its best seconds for one epoch.
const convnet = require("convnetjs");
const { inputs, labels, batch } = JSON.parse(require("fs").readFileSync(0, "utf8"));

const net = new convnet.Net();
net.makeLayers([
  { type: "input", out_sx: 1, out_sy: 1, out_depth: 2 },
  { type: "fc", num_neurons: 16, activation: "tanh" },
  { type: "fc", num_neurons: 16, activation: "tanh" },
  { type: "softmax", num_classes: 2 },
]);
// The release on npm has no Adam. Adadelta does about as much work for each weight.
const method = convnet.Trainer.toString().includes("beta1") ? "adam" : "adadelta";
const trainer = new convnet.Trainer(net, { method, learning_rate: 0.01, batch_size: batch });
const rows = inputs.map((row) => new convnet.Vol(row));

let best = Infinity;
for (let round = 0; round < 12; round++) {
  const start = process.hrtime.bigint();
  for (let epoch = 0; epoch < 10; epoch++) rows.forEach((row, index) => trainer.train(row, labels[index]));
  best = Math.min(best, Number(process.hrtime.bigint() - start) / 1e10);
}
console.log(best);
