// ConvNetJS training the small convolutional network on random pictures. Prints its best samples a second.
const convnet = require("convnetjs");

const net = new convnet.Net();
const filters = (count) => [{ type: "conv", sx: 5, filters: count }, { type: "pool", sx: 2, stride: 2 }, { type: "relu" }];
net.makeLayers([
  { type: "input", out_sx: 28, out_sy: 28, out_depth: 1 },
  ...filters(8),
  ...filters(16),
  { type: "softmax", num_classes: 10 },
]);
const trainer = new convnet.Trainer(net, { method: "adadelta", batch_size: 32 });
const pictures = Array.from({ length: 320 }, () => new convnet.Vol(28, 28, 1));

let best = 0;
for (let round = 0; round < 6; round++) {
  const start = process.cpuUsage();
  pictures.forEach((picture, index) => trainer.train(picture, index % 10));
  best = Math.max(best, (pictures.length * 1e6) / process.cpuUsage(start).user);
}
console.log(best);
