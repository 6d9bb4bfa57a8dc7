;; The way in. The indexes of the dicts and sets that Python wrote are made first.

;; Python leaves its request at address 16: the tables, where the arena is free, the function and its arguments. The
;; result goes in the first of those places. A call with arguments of its own would take Python several times as long.
(func $run (export "run") (local $tables i64) (local $i i32)
  (local.set $tables (i64.load #16))
  (global.set $top (i32.load #24))
  (loop $more
    (if (i32.lt_u @i (len @tables)) (then
      (drop (call $raw_index (item @tables @i)))
      (local.set $i (i32.add @i #1))
      (br $more))))
  (if (i64.ne (i64.load #32) ##NONE) (then (i64.store #16 (call $spread.0 (i64.load #32) (i64.load #40))))))
