# Resources that measure a part of a card. They are never a number of devices.
table: card-sharing
parts: '(?i)/(v?gpu|npu|dcu|v?gcu|mlu)[-.]?(mem(ory)?|cores?)(-percentage|-ratio)?$'
