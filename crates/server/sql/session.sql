-- A server that freezes in the middle of a batch must not keep its games locked.
SET idle_in_transaction_session_timeout = '5s';
SET statement_timeout = '5s';
-- Every statement is a few look-ups in an index. Without these, a plan made while the table was
-- small would go on reading all of it as it grew.
SET enable_seqscan = off;
SET enable_hashjoin = off;
SET enable_mergejoin = off;
SET jit = off;
-- A batch relies on seeing the latest version of each row that it waited to lock.
SET default_transaction_isolation = 'read committed';
